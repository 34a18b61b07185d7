package io.staffa.spark.internal.spatial;

import io.staffa.table.JoinSide;
import io.staffa.table.SpatialJoin;
import java.io.Serializable;

/** Makes a join of one kind, on the driver to plan it, and in each task to run a part. */
public interface JoinRule extends Serializable {
    SpatialJoin join(JoinSide left, JoinSide right);
}
