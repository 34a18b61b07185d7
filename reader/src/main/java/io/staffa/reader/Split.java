package io.staffa.reader;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.Zones;
import io.staffa.reader.internal.source.StoredSplit;
import java.io.Serializable;
import java.util.List;

/**
 * A run of one file's blocklets, with all that another process needs to read it without the file's table: the file's
 * identity, its deleted rows and its partition values. {@link Scan#splits} plans them, and a {@link SplitReader} reads them. Immutable.
 */
public interface Split extends Serializable {
    /**
     * One blocklet. Where planning did not open the file, all but its index are estimates.
     *
     * @param index its position in the file, from 0
     * @param offset where its first byte lies in the file
     * @param rows its rows, deleted ones included
     */
    record Blocklet(int index, long offset, long bytes, int rows) {
        /** Returns how many zones it has. */
        public int zones() {
            return Zones.count(rows);
        }
    }

    /** Returns where the file lies on its storage. */
    String location();

    /** Returns the size of the whole file. */
    long fileLength();

    /** Returns the blocklets that may hold matching rows, in order. The split runs from the first to the last. */
    List<Blocklet> blocklets();

    /** Returns whether it runs from the file's first blocklet to its last. */
    boolean isWholeFile();

    /** Returns the split of the {@link #blocklets} from position {@code from} up to {@code to}, which are one at least. */
    Split slice(int from, int to);

    /** Returns the size of the {@link #blocklets}. */
    default long bytes() {
        return blocklets().stream().mapToLong(Blocklet::bytes).sum();
    }

    /** Returns the rows of the {@link #blocklets}, deleted ones included. */
    default long rows() {
        return blocklets().stream().mapToLong(Blocklet::rows).sum();
    }

    /** Returns this as text that is safe in any configuration, for {@link #decode} in the same version of Staffa. */
    String encode();

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws StaffaException if the text is anything else
     */
    static Split decode(String text) {
        return StoredSplit.decode(text);
    }
}
