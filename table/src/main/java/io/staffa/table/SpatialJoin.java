package io.staffa.table;

import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.table.internal.join.IntersectionMatcher;
import io.staffa.table.internal.join.JoinResult;
import io.staffa.table.internal.join.JoinRule;
import io.staffa.table.internal.join.Matcher;
import io.staffa.table.internal.join.NearestMatcher;
import io.staffa.table.internal.join.Side;
import io.staffa.table.internal.join.WithinMatcher;

/**
 * Pairs the rows of two files, folders or tables by where they lie. NULL and empty shapes match nothing. Immutable.
 *
 * <p>A pair has the left's columns, the right's, and then, unless the join is by intersection, {@code
 * distance_metres}. Names that clash start with {@code left_} or {@code right_}. Metres are on the sphere, and need one
 * side to hold only points.
 *
 * <p>The left is read in blocks that fit the memory budget. For each, the right's indexes pick the files and zones in
 * its reach, so sides larger than the budget join fastest if they are partitioned or sorted by place. The pairs are
 * the same under any budget. While both sides fit, they come in the left's order, and then by distance for {@link
 * #nearest}, or else in the right's order.
 */
public final class SpatialJoin {
    /** A block of each side, and for the nearest their ranking and the block that is being ranked. */
    private static final int SHARES = 4;

    private final Side left;
    private final Side right;
    private final Rule rule;
    private final long memoryBudget;

    private interface Rule {
        Matcher matcher(Side left, Side right, long blockBytes);
    }

    private SpatialJoin(Side left, Side right, Rule rule, long memoryBudget) {
        this.left = left;
        this.right = right;
        this.rule = rule;
        this.memoryBudget = memoryBudget;
    }

    /** Pairs rows that are no more than some metres apart. */
    public static SpatialJoin withinMetres(JoinSide left, JoinSide right, double metres) {
        JoinRule.Within within = new JoinRule.Within(metres);
        return of(left, right, (from, to, blockBytes) -> new WithinMatcher(from, to, within.metres()));
    }

    /** Pairs each left row with its {@code k} nearest on the right. A tie goes to the row that a scan returns first. */
    public static SpatialJoin nearest(JoinSide left, JoinSide right, int k) {
        JoinRule.Nearest nearest = new JoinRule.Nearest(k);
        return of(left, right, (from, to, blockBytes) -> new NearestMatcher(from, to, nearest.k(), blockBytes));
    }

    /** Pairs rows whose shapes share a point, on the plane. Both columns must be in one coordinate system. */
    public static SpatialJoin intersecting(JoinSide left, JoinSide right) {
        return of(left, right, (from, to, blockBytes) -> new IntersectionMatcher(from, to));
    }

    private static SpatialJoin of(JoinSide left, JoinSide right, Rule rule) {
        return new SpatialJoin(
                left.bind("left"),
                right.bind("right"),
                rule,
                Runtime.getRuntime().maxMemory() / 4);
    }

    /** Sets about how many bytes the join may hold, a quarter of the heap by default. */
    public SpatialJoin memoryBudget(long bytes) {
        if (bytes < 1) {
            throw new StaffaException("A memory budget must be 1 byte or more, not " + bytes);
        }
        return new SpatialJoin(left, right, rule, bytes);
    }

    /**
     * Starts the join. The result's statistics add up the scans of both sides that have ended.
     *
     * @throws StaffaException if the columns do not suit the join, or one row's nearest do not fit the budget
     */
    public Result execute() {
        long blockBytes = memoryBudget / SHARES;
        return new JoinResult(left, right, rule.matcher(left, right, blockBytes), blockBytes);
    }
}
