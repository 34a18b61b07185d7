package io.staffa.hadoop.internal.input;

import io.staffa.format.internal.wire.Wire;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends a range of a file to another process. */
public final class RangeCodec {
    private RangeCodec() {}

    public static void write(DataOutput output, FileRange range) throws IOException {
        Wire.writeText(output, range.file().location());
        output.writeLong(range.file().length());
        output.writeInt(range.file().partition().size());
        for (String column : range.file().partition().keySet()) {
            Wire.writeText(output, column);
            Wire.writeValue(output, range.file().partition().get(column));
        }
        Wire.writeBuffer(output, range.file().deletedRows());
        output.writeLong(range.fingerprint());
        output.writeLong(range.fromByte());
        output.writeLong(range.toByte());
    }

    public static FileRange read(DataInput input) throws IOException {
        String location = Wire.readText(input);
        long length = input.readLong();
        Map<String, @Nullable Object> partition = new LinkedHashMap<>();
        for (int left = input.readInt(); left > 0; left--) {
            partition.put(Wire.readText(input), Wire.readValue(input));
        }
        StoredFile file = new StoredFile(location, length, partition, Wire.readBuffer(input));
        return new FileRange(file, input.readLong(), input.readLong(), input.readLong());
    }

    public static String encode(FileRange range) {
        return Wire.encode(range, RangeCodec::write);
    }

    public static FileRange decode(String text) throws IOException {
        return Wire.decode(text, RangeCodec::read);
    }
}
