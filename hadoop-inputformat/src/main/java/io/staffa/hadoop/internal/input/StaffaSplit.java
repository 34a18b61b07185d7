package io.staffa.hadoop.internal.input;

import io.staffa.format.internal.wire.Wire;

import io.staffa.format.Schema;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.InputSplit;

/** One task's pieces of files, under either MapReduce API. */
public final class StaffaSplit extends InputSplit implements org.apache.hadoop.mapred.InputSplit {
    private String schema = "";
    private List<Piece> pieces = List.of();
    private List<String> hosts = List.of();
    private long droppedBlocklets;
    private long droppedBytes;

    /** For Hadoop, which then calls {@link #readFields}. */
    public StaffaSplit() {}

    StaffaSplit(Schema schema, List<Piece> pieces, List<String> hosts) {
        this.schema = schema.toString();
        this.pieces = pieces;
        this.hosts = hosts;
    }

    /** Planning has no counters, so one task reports for it. */
    void reportDropped(long blocklets, long bytes) {
        droppedBlocklets = blocklets;
        droppedBytes = bytes;
    }

    Schema schema() {
        return Schema.parse(schema);
    }

    public List<Piece> pieces() {
        return pieces;
    }

    long droppedBlocklets() {
        return droppedBlocklets;
    }

    long droppedBytes() {
        return droppedBytes;
    }

    @Override
    public long getLength() {
        return pieces.stream().mapToLong(Piece::bytes).sum();
    }

    @Override
    public String[] getLocations() {
        return hosts.toArray(new String[0]);
    }

    @Override
    public void write(DataOutput output) throws IOException {
        Wire.writeText(output, schema);
        Wire.writeList(output, pieces, Piece::write);
        Wire.writeList(output, hosts, Wire::writeText);
        output.writeLong(droppedBlocklets);
        output.writeLong(droppedBytes);
    }

    @Override
    public void readFields(DataInput input) throws IOException {
        schema = Wire.readText(input);
        pieces = Wire.readList(input, Piece::read);
        hosts = Wire.readList(input, Wire::readText);
        droppedBlocklets = input.readLong();
        droppedBytes = input.readLong();
    }

    @Override
    public String toString() {
        return pieces.stream()
                .map(piece ->
                        piece.range().file().location() + ":" + piece.range().fromByte() + "+" + piece.bytes())
                .toList()
                .toString();
    }
}
