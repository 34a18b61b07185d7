package io.staffa.benchmarks.contender;

/** Counts the reads of a peer's streams. */
public final class ReadCounter {
    private Reads total = Reads.NONE;

    /** Counts a call that read so many bytes, or -1 at the end of the file, and returns that number. */
    public synchronized int count(int bytes) {
        total = total.plus(new Reads(Math.max(0, bytes), 1));
        return bytes;
    }

    /** Counts a call that returned this one byte, or -1, and returns it. */
    public int countByte(int value) {
        count(value < 0 ? 0 : 1);
        return value;
    }

    public synchronized Reads total() {
        return total;
    }
}
