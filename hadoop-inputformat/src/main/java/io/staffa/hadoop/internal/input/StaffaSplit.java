package io.staffa.hadoop.internal.input;

import io.staffa.format.Schema;
import io.staffa.reader.Split;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;

/** One task's splits, under either MapReduce API. */
public final class StaffaSplit extends InputSplit implements org.apache.hadoop.mapred.InputSplit {
    private String schema = "";
    private List<Split> splits = List.of();
    private List<String> hosts = List.of();
    private long droppedBlocklets;
    private long droppedBytes;

    /** For Hadoop, which then calls {@link #readFields}. */
    public StaffaSplit() {}

    public StaffaSplit(Schema schema, List<Split> splits, List<String> hosts) {
        this.schema = schema.toString();
        this.splits = splits;
        this.hosts = hosts;
    }

    /** Planning has no counters, so one task reports for it. */
    public void reportDropped(long blocklets, long bytes) {
        droppedBlocklets = blocklets;
        droppedBytes = bytes;
    }

    public Schema schema() {
        return Schema.parse(schema);
    }

    public List<Split> splits() {
        return splits;
    }

    public long droppedBlocklets() {
        return droppedBlocklets;
    }

    public long droppedBytes() {
        return droppedBytes;
    }

    @Override
    public long getLength() {
        return splits.stream().mapToLong(Split::bytes).sum();
    }

    @Override
    public String[] getLocations() {
        return hosts.toArray(new String[0]);
    }

    @Override
    public void write(DataOutput output) throws IOException {
        Text.writeString(output, schema);
        WritableUtils.writeStringArray(
                output, splits.stream().map(Split::encode).toArray(String[]::new));
        WritableUtils.writeStringArray(output, getLocations());
        output.writeLong(droppedBlocklets);
        output.writeLong(droppedBytes);
    }

    @Override
    public void readFields(DataInput input) throws IOException {
        schema = Text.readString(input);
        splits = Arrays.stream(WritableUtils.readStringArray(input))
                .map(Split::decode)
                .toList();
        hosts = List.of(WritableUtils.readStringArray(input));
        droppedBlocklets = input.readLong();
        droppedBytes = input.readLong();
    }

    @Override
    public String toString() {
        return splits.toString();
    }
}
