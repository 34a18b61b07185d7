package io.staffa.format.storage;

import io.staffa.format.InvalidFileException;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** An open file. Thread-safe. */
public interface InputFile extends AutoCloseable {
    /** Some consecutive bytes of a file. */
    record Range(long position, int length) {}

    /** Returns the path or URI, for messages. */
    String location();

    /** Returns the length that the file had when it was opened. */
    long length();

    /**
     * Reads exactly {@code length} bytes at {@code position} into {@code buffer[offset]}.
     *
     * @throws io.staffa.format.InvalidFileException if the file ends before them
     */
    void read(long position, byte[] buffer, int offset, int length);

    /** Returns how many unwanted bytes are cheaper to read than one more call is to make. */
    int mergeGap();

    /** Returns the error for a read that goes on to a byte which a file does not have. */
    static InvalidFileException endsBefore(String location, long end, @Nullable Throwable cause) {
        return new InvalidFileException(
                InvalidFileException.Reason.TRUNCATED, location, "it ends before byte " + end, cause);
    }

    /** Refuses a read that does not lie within the file. */
    default void requireWithin(long position, int count) {
        if (position < 0 || position > length() - count) {
            throw endsBefore(location(), position + count, null);
        }
    }

    /**
     * Confirms that all reads so far gave the bytes that the file had when it was opened. Readers call it before they
     * hand out rows. A medium on which an open file cannot change has nothing to do.
     *
     * @throws io.staffa.format.StaffaException if the file may have been written over
     */
    default void confirmUnchanged() {}

    /** Reads several ranges, in ascending order, and hands each to the consumer with its place in the list. */
    default void read(List<Range> ranges, ObjIntConsumer<byte[]> consumer) {
        int mostBytesPerCall = 1 << 20;
        for (int first = 0, next; first < ranges.size(); first = next) {
            long start = ranges.get(first).position();
            long end = start + ranges.get(first).length();
            for (next = first + 1; next < ranges.size(); next++) {
                Range range = ranges.get(next);
                if (range.position() < end || range.position() - end > mergeGap() || end - start > mostBytesPerCall) {
                    break;
                }
                end = range.position() + range.length();
            }
            byte[] merged = new byte[Math.toIntExact(end - start)];
            read(start, merged, 0, merged.length);
            for (int i = first; i < next; i++) {
                int from = (int) (ranges.get(i).position() - start);
                consumer.accept(
                        Arrays.copyOfRange(merged, from, from + ranges.get(i).length()), i);
            }
        }
    }

    @Override
    void close();
}
