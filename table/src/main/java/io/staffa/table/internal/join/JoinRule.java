package io.staffa.table.internal.join;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.spatial.Box;
import io.staffa.table.JoinSide;
import io.staffa.table.SpatialJoin;
import java.io.Serializable;

/** A kind of join in metres, as an engine plans it and then runs it in parts. */
public sealed interface JoinRule extends Serializable {
    SpatialJoin join(JoinSide left, JoinSide right);

    /** Returns a filter that keeps every right row that a left row within a box is paired with. */
    Filter reach(Side right, Box left);

    record Within(double metres) implements JoinRule {
        public Within {
            if (!(metres >= 0)) {
                throw new StaffaException("A join's distance must be 0 metres or more, not " + metres);
            }
        }

        @Override
        public SpatialJoin join(JoinSide left, JoinSide right) {
            return SpatialJoin.withinMetres(left, right, metres);
        }

        @Override
        public Filter reach(Side right, Box left) {
            return Reach.around(right, left, metres);
        }
    }

    record Nearest(int k) implements JoinRule {
        public Nearest {
            if (k < 1) {
                throw new StaffaException("A search needs 1 nearest row or more, not " + k);
            }
        }

        @Override
        public SpatialJoin join(JoinSide left, JoinSide right) {
            return SpatialJoin.nearest(left, right, k);
        }

        @Override
        public Filter reach(Side right, Box left) {
            return Reach.ofNearest(right, left, k);
        }

        /** Returns a filter that keeps the nearest of one place, and few other rows unless k is large. */
        public Filter reach(Side rows, double longitude, double latitude) {
            return Reach.ofNearest(rows, longitude, latitude, k);
        }
    }
}
