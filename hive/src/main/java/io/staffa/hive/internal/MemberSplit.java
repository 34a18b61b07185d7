package io.staffa.hive.internal;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.internal.FileReader;
import io.staffa.table.internal.query.FilePlan;
import io.staffa.table.internal.query.FileView;
import io.staffa.table.internal.query.StoredFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;

/** A byte range of one file of a Staffa table, with the columns and deleted rows that planning saw. */
public final class MemberSplit extends FileSplit {
    private String schema = "";
    private long fingerprint;
    private byte[] deletedRows = {};

    /** For Hadoop, which then calls {@link #readFields}. */
    public MemberSplit() {}

    MemberSplit(FileSplit range, String schema, FilePlan plan) throws IOException {
        super(range.getPath(), range.getStart(), range.getLength(), range.getLocations());
        this.schema = schema;
        fingerprint = plan.fingerprint();
        ByteBuffer deleted = Objects.requireNonNull(plan.file().deletedRows());
        deletedRows = new byte[deleted.remaining()];
        deleted.get(deletedRows);
    }

    Schema schema() {
        return Schema.parse(schema);
    }

    FileView view(FileReader reader) {
        if (reader.fingerprint() != fingerprint) {
            throw new StaffaException(getPath() + " was replaced after the query was planned. Run the query again");
        }
        StoredFile file = new StoredFile(
                getPath().toString(), reader.ioStats().bytesTotal(), Map.of(), ByteBuffer.wrap(deletedRows));
        return new FileView(reader, schema(), file);
    }

    @Override
    public void write(DataOutput output) throws IOException {
        super.write(output);
        Text.writeString(output, schema);
        output.writeLong(fingerprint);
        output.writeInt(deletedRows.length);
        output.write(deletedRows);
    }

    @Override
    public void readFields(DataInput input) throws IOException {
        super.readFields(input);
        schema = Text.readString(input);
        fingerprint = input.readLong();
        deletedRows = new byte[input.readInt()];
        input.readFully(deletedRows);
    }
}
