package io.staffa.format.internal.bytes;

/** Some bytes to search text for, of which there is at least one. Immutable. */
public final class Needle {
    private static final long ONES = 0x0101010101010101L;
    private static final long SIGNS = ONES << 7;

    private final byte[] bytes;
    private final long firsts;
    private final long lasts;

    public Needle(byte[] bytes) {
        this.bytes = bytes;
        this.firsts = (bytes[0] & 0xFF) * ONES;
        this.lasts = (bytes[bytes.length - 1] & 0xFF) * ONES;
    }

    public int length() {
        return bytes.length;
    }

    public int byteAt(int position) {
        return bytes[position] & 0xFF;
    }

    /** Returns where it first lies wholly between two positions, or -1. It tries eight places at a time. */
    public int indexIn(byte[] text, int from, int to) {
        int reach = bytes.length - 1;
        int end = to - reach;
        int at = from;
        for (int endOfWords = Math.min(end, text.length - reach - Long.BYTES + 1); at < endOfWords; at += Long.BYTES) {
            long differences = (Bytes.longAt(text, at) ^ firsts) | (Bytes.longAt(text, at + reach) ^ lasts);
            for (long tries = (differences - ONES) & ~differences & SIGNS; tries != 0; tries &= tries - 1) {
                int start = at + (Long.numberOfTrailingZeros(tries) >>> 3);
                if (start < end && isAt(text, start)) {
                    return start;
                }
            }
        }
        for (; at < end; at++) {
            if (isAt(text, at)) {
                return at;
            }
        }
        return -1;
    }

    private boolean isAt(byte[] text, int start) {
        int same = 0;
        while (same < bytes.length && text[start + same] == bytes[same]) {
            same++;
        }
        return same == bytes.length;
    }
}
