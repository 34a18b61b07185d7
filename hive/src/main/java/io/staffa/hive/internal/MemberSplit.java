package io.staffa.hive.internal;

import io.staffa.format.Schema;
import io.staffa.hadoop.internal.input.RangeCodec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.jspecify.annotations.Nullable;

/** A byte range of one file of a Staffa table, with the columns and deleted rows that planning saw. */
public final class MemberSplit extends FileSplit {
    private String schema = "";
    private @Nullable FileRange range;

    /** For Hadoop, which then calls {@link #readFields}. */
    public MemberSplit() {}

    MemberSplit(FileSplit bytes, String schema, FilePlan plan) throws IOException {
        super(bytes.getPath(), bytes.getStart(), bytes.getLength(), bytes.getLocations());
        this.schema = schema;
        range = new FileRange(plan.file(), plan.fingerprint(), bytes.getStart(), bytes.getStart() + bytes.getLength());
    }

    Schema schema() {
        return Schema.parse(schema);
    }

    FileRange range() {
        return Objects.requireNonNull(range);
    }

    @Override
    public void write(DataOutput output) throws IOException {
        super.write(output);
        Text.writeString(output, schema);
        RangeCodec.write(output, range());
    }

    @Override
    public void readFields(DataInput input) throws IOException {
        super.readFields(input);
        schema = Text.readString(input);
        range = RangeCodec.read(input);
    }
}
