package io.staffa.reader.internal.scan;

import io.staffa.reader.internal.source.StoredSplit;
import java.util.PrimitiveIterator;

/** The blocklets of some splits, in order. Once a split is open, it passes over those that its plan has ruled out. */
public final class BlockletQueue implements PrimitiveIterator.OfLong {
    private final Execution execution;
    private final PrimitiveIterator.OfInt positions;
    private int position;
    private int next;
    private int end;
    private boolean narrowed;

    public BlockletQueue(Execution execution, PrimitiveIterator.OfInt positions) {
        this.execution = execution;
        this.positions = positions;
    }

    /** Returns one number for a blocklet of the split at a position. */
    public static long itemOf(int position, int blocklet) {
        return ((long) position << Integer.SIZE) | blocklet;
    }

    @Override
    public boolean hasNext() {
        SplitPlan plan = narrowed || next >= end ? null : execution.splits.planIfOpen(position);
        if (plan != null && plan.prepared) {
            narrowed = true;
            next = plan.answered ? end : Math.max(next, plan.firstBlocklet);
            end = Math.min(end, plan.endBlocklet);
        }
        while (next >= end && positions.hasNext()) {
            position = positions.nextInt();
            StoredSplit split = execution.source().split(position);
            next = split.firstBlocklet();
            end = split.endBlocklet();
            narrowed = false;
        }
        return next < end;
    }

    /** Returns the blocklet that {@link #hasNext} has found. */
    @Override
    public long nextLong() {
        return itemOf(position, next++);
    }
}
