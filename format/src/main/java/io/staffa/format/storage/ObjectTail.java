package io.staffa.format.storage;

import java.lang.ref.SoftReference;

/** For an {@link InputFile} on an object store: the object's end, where a footer lies, fetched on opening. Thread-safe. */
public final class ObjectTail {
    /** How much to fetch. A connection carries more in the time of one request, so it suits {@link InputFile#mergeGap} too. */
    public static final int BYTES = 256 << 10;

    private final long objectLength;

    /** A table keeps hundreds of files open, so the bytes go when memory is short. */
    private final SoftReference<byte[]> bytes;

    /** Takes the last bytes of an object of some length. */
    public ObjectTail(long objectLength, byte[] bytes) {
        this.objectLength = objectLength;
        this.bytes = new SoftReference<>(bytes);
    }

    /** Returns the length of the whole object. */
    public long objectLength() {
        return objectLength;
    }

    /** Serves what it can of a read within the object, and returns how many of the first bytes are left to fetch. */
    public int serve(long position, byte[] buffer, int offset, int count) {
        byte[] kept = bytes.get();
        long start = kept == null ? objectLength : objectLength - kept.length;
        int before = (int) Math.min(count, Math.max(0, start - position));
        if (kept != null && before < count) {
            System.arraycopy(kept, (int) (position + before - start), buffer, offset + before, count - before);
        }
        return before;
    }
}
