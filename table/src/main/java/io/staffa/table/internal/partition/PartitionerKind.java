package io.staffa.table.internal.partition;

import io.staffa.format.Batch;
import io.staffa.format.internal.order.SpatialOrder;
import io.staffa.format.internal.sort.RowOrder;
import java.util.Locale;
import java.util.function.Supplier;

/** The registry of partitioners. */
public enum PartitionerKind {
    HASH((order, parts, sample) -> new HashPartitioner(parts)),
    RANGE((order, parts, sample) -> RangePartitioner.fit(order, parts, sample.get())),
    KD((order, parts, sample) -> CellPartitioner.tiled(SpatialOrder.Kind.KD, parts, sample.get())),
    STR((order, parts, sample) -> CellPartitioner.tiled(SpatialOrder.Kind.STR, parts, sample.get())),
    QUADTREE((order, parts, sample) -> CellPartitioner.quadtree(parts, sample.get()));

    /** Makes a partitioner of at most so many partitions, from a sample of the partition columns if it needs one. */
    interface Fitter {
        Partitioner fit(RowOrder order, int parts, Supplier<Batch> sample);
    }

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    final Fitter fitter;

    PartitionerKind(Fitter fitter) {
        this.fitter = fitter;
    }

    /** Returns whether it cuts space, on a geometry or on several numbers. */
    public boolean isSpatial() {
        return this != HASH && this != RANGE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
