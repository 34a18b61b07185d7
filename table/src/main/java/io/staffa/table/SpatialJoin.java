package io.staffa.table;

import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.table.internal.join.IntersectionMatcher;
import io.staffa.table.internal.join.JoinPlanner;
import io.staffa.table.internal.join.JoinResult;
import io.staffa.table.internal.join.Matcher;
import io.staffa.table.internal.join.NearestMatcher;
import io.staffa.table.internal.join.PairColumns;
import io.staffa.table.internal.join.Side;
import io.staffa.table.internal.join.WithinMatcher;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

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
    /** The name of a pair's last column, unless the join is by intersection. */
    public static final String DISTANCE_COLUMN = "distance_metres";

    /** A block of each side, and for the nearest their ranking and the block that is being ranked. */
    private static final int SHARES = 4;

    private final Side left;
    private final Function<List<Split>, Scan> leftSplits;
    private final Side right;
    private final Rule rule;
    private final long memoryBudget;

    /**
     * A share of a join, for another process. It is the same join of these splits, with the sides' columns and filters.
     *
     * @param right the whole files in the left's reach, in their table's order, which settles ties
     */
    public record Part(Split left, List<Split> right) implements Serializable {}

    private interface Rule {
        Matcher matcher(Side left, Side right, long blockBytes);
    }

    private SpatialJoin(Side left, Function<List<Split>, Scan> leftSplits, Side right, Rule rule, long memoryBudget) {
        this.left = left;
        this.leftSplits = leftSplits;
        this.right = right;
        this.rule = rule;
        this.memoryBudget = memoryBudget;
    }

    /** Pairs rows that are no more than some metres apart. */
    public static SpatialJoin withinMetres(JoinSide left, JoinSide right, double metres) {
        if (!(metres >= 0)) {
            throw new StaffaException("A join's distance must be 0 metres or more, not " + metres);
        }
        return of(left, right, (from, to, blockBytes) -> new WithinMatcher(from, to, metres));
    }

    /** Pairs each left row with its {@code k} nearest on the right. A tie goes to the row that a scan returns first. */
    public static SpatialJoin nearest(JoinSide left, JoinSide right, int k) {
        int count = checkedK(k);
        return of(left, right, (from, to, blockBytes) -> new NearestMatcher(from, to, count, blockBytes));
    }

    /** Pairs rows whose shapes share a point, on the plane. Both columns must be in one coordinate system. */
    public static SpatialJoin intersecting(JoinSide left, JoinSide right) {
        return of(left, right, (from, to, blockBytes) -> new IntersectionMatcher(from, to));
    }

    /** Returns the names of the columns of a pair that has a distance, given those of its sides. */
    public static List<String> pairNames(List<String> left, List<String> right) {
        return PairColumns.names(left, right, List.of(DISTANCE_COLUMN));
    }

    static int checkedK(int k) {
        if (k < 1) {
            throw new StaffaException("A search needs 1 nearest row or more, not " + k);
        }
        return k;
    }

    private static SpatialJoin of(JoinSide left, JoinSide right, Rule rule) {
        return new SpatialJoin(
                left.bind("left"),
                left.splitScans(),
                right.bind("right"),
                rule,
                Runtime.getRuntime().maxMemory() / 4);
    }

    /** Sets about how many bytes the join may hold, a quarter of the heap by default. */
    public SpatialJoin memoryBudget(long bytes) {
        if (bytes < 1) {
            throw new StaffaException("A memory budget must be 1 byte or more, not " + bytes);
        }
        return new SpatialJoin(left, leftSplits, right, rule, bytes);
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

    /**
     * Cuts the join into parts whose pairs, put together, are its own: one for each left file that has a right one in
     * reach, or several if there are fewer files than cores.
     *
     * @throws StaffaException if the columns do not suit the join
     */
    public List<Part> parts(int cores) {
        if (cores < 1) {
            throw new StaffaException("The number of cores must be positive, not " + cores);
        }
        // Each part has a budget of its own, where it runs.
        return JoinPlanner.plan(left, leftSplits, rule.matcher(left, right, Long.MAX_VALUE), cores);
    }
}
