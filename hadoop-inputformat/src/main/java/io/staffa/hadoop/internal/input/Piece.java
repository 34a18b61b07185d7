package io.staffa.hadoop.internal.input;

import io.staffa.reader.internal.scan.BlockletSpan;
import io.staffa.table.internal.query.StoredFile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The blocklets of one file that start within a range of bytes.
 *
 * @param blocklets how many of them the plan kept
 * @param bytes the size of those
 */
public record Piece(StoredFile file, long fingerprint, long fromByte, long toByte, int blocklets, long bytes) {
    static Piece of(StoredFile file, long fingerprint, List<BlockletSpan> kept) {
        BlockletSpan last = kept.get(kept.size() - 1);
        return new Piece(
                file,
                fingerprint,
                kept.get(0).offset(),
                last.offset() + last.bytes(),
                kept.size(),
                kept.stream().mapToLong(BlockletSpan::bytes).sum());
    }

    static void write(DataOutput output, Piece piece) throws IOException {
        Wire.writeText(output, piece.file.location());
        output.writeLong(piece.file.length());
        output.writeInt(piece.file.partition().size());
        for (String column : piece.file.partition().keySet()) {
            Wire.writeText(output, column);
            Wire.writeValue(output, piece.file.partition().get(column));
        }
        Wire.writeBuffer(output, piece.file.deletedRows());
        output.writeLong(piece.fingerprint);
        output.writeLong(piece.fromByte);
        output.writeLong(piece.toByte);
        output.writeInt(piece.blocklets);
        output.writeLong(piece.bytes);
    }

    static Piece read(DataInput input) throws IOException {
        String location = Wire.readText(input);
        long length = input.readLong();
        Map<String, @Nullable Object> partition = new LinkedHashMap<>();
        for (int left = input.readInt(); left > 0; left--) {
            partition.put(Wire.readText(input), Wire.readValue(input));
        }
        StoredFile file = new StoredFile(location, length, partition, Wire.readBuffer(input));
        return new Piece(file, input.readLong(), input.readLong(), input.readLong(), input.readInt(), input.readLong());
    }

    /** Returns some pieces as text, which {@link #decode} reads in another process. */
    public static String encode(List<Piece> pieces) {
        return Wire.encode(pieces, (output, all) -> Wire.writeList(output, all, Piece::write));
    }

    public static List<Piece> decode(String text) throws IOException {
        return Wire.decode(text, input -> Wire.readList(input, Piece::read));
    }
}
