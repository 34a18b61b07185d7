package io.staffa.reader.internal.source;

import io.staffa.format.InvalidFileException;
import io.staffa.format.internal.encoding.Masks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** The rows that a table has deleted from one of its files, by their numbers there. Immutable. */
public final class DeletedRows {
    public static final DeletedRows NONE = new DeletedRows(new RoaringBitmap());

    private static final int FEW_ROWS = 16;

    private final RoaringBitmap rows;
    private final long count;

    private DeletedRows(RoaringBitmap rows) {
        this.rows = rows;
        this.count = rows.getLongCardinality();
    }

    /** Reads a Roaring bitmap in the portable format, or no bytes for no rows. The location is for messages. */
    public static DeletedRows of(ByteBuffer bytes, String location) {
        if (!bytes.hasRemaining()) {
            return NONE;
        }
        try {
            RoaringBitmap rows = new RoaringBitmap();
            rows.deserialize(bytes);
            if (!rows.validate()) {
                throw new IOException("it is out of order");
            }
            return new DeletedRows(rows);
        } catch (IOException | RuntimeException e) {
            throw new InvalidFileException(
                    InvalidFileException.Reason.DAMAGED,
                    location,
                    "its table's list of its deleted rows does not decode",
                    e);
        }
    }

    public DeletedRows with(RoaringBitmap more) {
        RoaringBitmap all = RoaringBitmap.or(rows, more);
        all.runOptimize();
        return new DeletedRows(all);
    }

    public DeletedRows with(DeletedRows more) {
        return more.count == 0 ? this : count == 0 ? more : with(more.rows);
    }

    /** Returns the rows, which the caller must not change. */
    public RoaringBitmap bitmap() {
        return rows;
    }

    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(count == 0 ? 0 : rows.serializedSizeInBytes());
        if (count > 0) {
            rows.serialize(bytes);
        }
        return bytes.array();
    }

    public long count() {
        return count;
    }

    /** Returns how many of some consecutive rows are deleted. */
    public int countIn(long first, int length) {
        return firstFrom(first) >= first + length ? 0 : (int) rows.rangeCardinality(first, first + length);
    }

    public boolean contains(long row) {
        return firstFrom(row) == row;
    }

    /** Rejects the deleted ones of some rows, which are given in order and counted from a first. */
    public void reject(long first, int[] offsets, int length, int[] mask) {
        if (length <= FEW_ROWS) {
            for (int i = 0; i < length; i++) {
                mask[i] |= rows.contains((int) first + offsets[i]) ? Masks.REJECTED : 0;
            }
            return;
        }
        boolean hasGaps = offsets[length - 1] >= length;
        PeekableIntIterator deleted = rows.getIntIterator();
        deleted.advanceIfNeeded((int) first);
        while (deleted.hasNext() && Integer.toUnsignedLong(deleted.peekNext()) <= first + offsets[length - 1]) {
            int offset = (int) (deleted.next() - first);
            int at = hasGaps ? Arrays.binarySearch(offsets, 0, length, offset) : offset;
            if (at >= 0) {
                mask[at] = Masks.REJECTED;
            }
        }
    }

    /** Returns the first deleted row that is not before this one, or {@code Long.MAX_VALUE}. */
    public long firstFrom(long row) {
        long next = count == 0 || row >>> Integer.SIZE != 0 ? -1 : rows.nextValue((int) row);
        return next < 0 ? Long.MAX_VALUE : next;
    }
}
