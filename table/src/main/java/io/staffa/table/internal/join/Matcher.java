package io.staffa.table.internal.join;

import io.staffa.format.internal.spatial.Box;

/** One kind of join. It serves one left block at a time. */
public abstract class Matcher {
    /** Finds pairs between two blocks. */
    interface Probe {
        /** Adds a left row's matches to an empty list. */
        void match(int row, Matches matches);
    }

    Matcher() {}

    /** Returns whether pairs have a distance. */
    boolean measures() {
        return true;
    }

    int mostLeftRows() {
        return Integer.MAX_VALUE;
    }

    /** Returns the right side without rows that no left row within a box is paired with. */
    abstract Side around(Box left);

    /** Starts on a left block, and returns the right side without rows that are out of its reach. */
    Side reach(Block left) {
        return around(left.box());
    }

    /** Prepares for a block of the last {@link #reach}. Blocks come in the order of their scan. */
    abstract Probe probe(Block left, Block right);
}
