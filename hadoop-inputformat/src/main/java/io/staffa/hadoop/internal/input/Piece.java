package io.staffa.hadoop.internal.input;

import io.staffa.format.internal.wire.Wire;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * A range of one file, as a part of a split.
 *
 * @param blocklets how many of its blocklets the plan kept
 * @param bytes the size of those
 */
public record Piece(FileRange range, int blocklets, long bytes) {
    static Piece of(StoredFile file, long fingerprint, List<BlockletSpan> kept) {
        return new Piece(
                FileRange.of(file, fingerprint, kept),
                kept.size(),
                kept.stream().mapToLong(BlockletSpan::bytes).sum());
    }

    static void write(DataOutput output, Piece piece) throws IOException {
        RangeCodec.write(output, piece.range);
        output.writeInt(piece.blocklets);
        output.writeLong(piece.bytes);
    }

    static Piece read(DataInput input) throws IOException {
        return new Piece(RangeCodec.read(input), input.readInt(), input.readLong());
    }

    /** Returns some pieces as text, which {@link #decode} reads in another process. */
    public static String encode(List<Piece> pieces) {
        return Wire.encode(pieces, (output, all) -> Wire.writeList(output, all, Piece::write));
    }

    public static List<Piece> decode(String text) throws IOException {
        return Wire.decode(text, input -> Wire.readList(input, Piece::read));
    }
}
