package io.staffa.format.internal.encoding.packed;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.encoding.LongEncoding;

/** Fields of one width, packed from the least significant bit of the first byte upwards. */
public final class BitPacking {
    /** The widest field that one unaligned word always holds. */
    private static final int ONE_LOAD_WIDTH = 57;

    private BitPacking() {}

    public static int widthOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    public static long maskOf(int width) {
        return width == Long.SIZE ? -1 : (1L << width) - 1;
    }

    public static int size(int count, int width) {
        return Math.toIntExact(((long) count * width + 7) >>> 3);
    }

    /** Packs the low {@code width} bits of each value's distance from {@code base}. */
    public static void pack(long[] values, int from, int count, long base, int width, ByteWriter out) {
        int at = out.allocate(size(count, width));
        byte[] bytes = out.array();
        long mask = maskOf(width);
        long word = 0;
        int used = 0;
        for (int i = from; i < from + count; i++) {
            long field = (values[i] - base) & mask;
            word |= field << used;
            used += width;
            if (used >= Long.SIZE) {
                Bytes.putLong(bytes, at, word);
                at += Long.BYTES;
                used -= Long.SIZE;
                word = field >>> 1 >>> (width - 1 - used);
            }
        }
        Bytes.putLong(bytes, at, word);
    }

    /** Returns the field that starts {@code bit} bits after {@code bytes[start]}. */
    public static long field(byte[] bytes, int start, long bit, int width) {
        int at = start + (int) (bit >>> 3);
        int shift = (int) bit & 7;
        long word = Bytes.longAt(bytes, at) >>> shift;
        if (width > ONE_LOAD_WIDTH) {
            word |= (bytes[at + Long.BYTES] & 0xFFL) << 1 << (63 - shift);
        }
        return word & maskOf(width);
    }

    /** Sets {@code out[i]} to {@code base} plus field i. */
    public static void unpack(byte[] bytes, int start, int count, int width, long base, long[] out) {
        int done = LongKernels.unpack(width, bytes, start, count, base, out);
        long mask = maskOf(width);
        // Widths without a kernel, such as those of full doubles, spend all their time here.
        for (long bit = (long) done * width; done < count && width <= ONE_LOAD_WIDTH; done++, bit += width) {
            out[done] = base + ((Bytes.longAt(bytes, start + (int) (bit >>> 3)) >>> (bit & 7)) & mask);
        }
        for (int i = done; i < count; i++) {
            out[i] = base + field(bytes, start, (long) i * width, width);
        }
    }

    /** Sets {@code out[i]} to {@code base} plus field i times {@code scale}. */
    static void unpackScaled(byte[] bytes, int start, int count, int width, long base, long scale, long[] out) {
        int done = ScaledKernels.unpack(width, bytes, start, count, base, scale, out);
        if (done == 0) {
            unpack(bytes, start, count, width, 0, out);
            LongEncoding.scale(out, count, base, scale);
            return;
        }
        for (int i = done; i < count; i++) {
            out[i] = base + field(bytes, start, (long) i * width, width) * scale;
        }
    }

    /** Sets {@code out[i]} to field i, which is at most 31 bits wide. */
    public static void unpack(byte[] bytes, int start, int count, int width, int[] out) {
        int done = IntKernels.unpack(width, bytes, start, count, out);
        for (int i = done; i < count; i++) {
            out[i] = (int) field(bytes, start, (long) i * width, width);
        }
    }

    /** Sets {@code out[i]} to {@code base} plus field {@code rows[i]}, where rows are within a zone. */
    static void gather(byte[] bytes, int start, int width, long base, int[] rows, int picks, long[] out) {
        if (width > ONE_LOAD_WIDTH) {
            for (int i = 0; i < picks; i++) {
                out[i] = base + field(bytes, start, (long) rows[i] * width, width);
            }
            return;
        }
        long mask = maskOf(width);
        for (int i = 0; i < picks; i++) {
            int bit = rows[i] * width;
            out[i] = base + ((Bytes.longAt(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
        }
    }

    static int readWidth(ByteReader in) {
        return in.readCount(Long.SIZE);
    }
}
