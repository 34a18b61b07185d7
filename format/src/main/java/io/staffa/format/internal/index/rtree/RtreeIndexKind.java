package io.staffa.format.internal.index.rtree;

import io.staffa.format.Schema;
import io.staffa.format.internal.index.IndexBuilder;
import io.staffa.format.internal.index.IndexOutput;
import io.staffa.format.internal.index.boxes.BoxIndexKind;

/** A tree of boxes that is loaded by sort-tile-recursive. A shape is placed by its box's lower corner. */
public final class RtreeIndexKind extends BoxIndexKind {
    @Override
    public String name() {
        return "rtree";
    }

    @Override
    public boolean takesAxes(int axes) {
        return axes >= 2;
    }

    @Override
    public IndexBuilder builder(Schema entries, IndexOutput out) {
        return new Tiler(entries, out);
    }
}
