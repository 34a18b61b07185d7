package io.staffa.format.internal.filter;

import static io.staffa.format.internal.filter.Conditions.FALSE;
import static io.staffa.format.internal.filter.Conditions.TRUE;

import io.staffa.format.BytesVector;
import io.staffa.format.GeometryVector;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Region;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A filter bound to a schema. It is simply true or false for each row: binding has pushed NOT into the leaves, and
 * settled what NULL does in each.
 */
public sealed interface Condition {

    /** Returns a number that is unique within the filter, and that the node's residuals keep. */
    int id();

    /**
     * Returns what is left to test in one unit of an index level, given its statistics: FALSE if no row
     * can match, TRUE if all do. This is the one evaluator of every level.
     */
    Condition residual(Level level, int unit);

    default boolean isTrue() {
        return this instanceof All all && all.terms.isEmpty();
    }

    default boolean isFalse() {
        return this instanceof Any any && any.terms.isEmpty();
    }

    /** Returns the conditions that must all hold. */
    default List<Condition> conjuncts() {
        return this instanceof All all ? all.terms : List.of(this);
    }

    /** Returns the positions of the columns that are tested. */
    default List<Integer> columns() {
        if (this instanceof InSet test) {
            return List.of(test.column);
        }
        if (this instanceof Matches test) {
            return List.of(test.column);
        }
        if (this instanceof InRegion test) {
            return List.of(test.column);
        }
        if (this instanceof Compares test) {
            return List.of(test.left, test.right);
        }
        return (this instanceof Any any ? any.terms : conjuncts())
                .stream().flatMap(term -> term.columns().stream()).distinct().toList();
    }

    /** A column whose value is in a set, or is NULL if {@code nullMatches}. */
    record InSet(int id, int column, ValueSet set, boolean nullMatches) implements Condition {
        @Override
        public Condition residual(Level level, int unit) {
            Statistics statistics = level.of(column);
            if (statistics == null) {
                return this;
            }
            if (statistics.isAllNull(unit)) {
                return nullMatches ? TRUE : FALSE;
            }
            Verdict values = set.covers(statistics.mins(), statistics.maxes(), unit);
            if (values == Verdict.SOME || (nullMatches != (values == Verdict.ALL) && statistics.nullCount(unit) > 0)) {
                return this;
            }
            return values == Verdict.ALL ? TRUE : FALSE;
        }
    }

    /** A column that is not NULL, and whose match of a pattern is as expected. */
    record Matches(int id, int column, LikePattern pattern, boolean expected) implements Condition {
        @Override
        public Condition residual(Level level, int unit) {
            Statistics statistics = level.of(column);
            if (statistics == null || !statistics.isConstant(unit)) {
                return this;
            }
            return !statistics.isAllNull(unit) && matches((BytesVector) statistics.mins(), unit) ? TRUE : FALSE;
        }

        /** Tests a row that is not NULL. */
        public boolean matches(BytesVector values, int row) {
            return pattern.matches(values.data(), values.starts()[row], values.lengths()[row]) == expected;
        }
    }

    /**
     * Two columns of a row compared.
     *
     * @param outcomes the bits of the outcomes that match
     */
    record Compares(int id, int left, int right, int outcomes) implements Condition {
        public static final int LESS = 1;
        public static final int EQUAL = 2;
        public static final int GREATER = 4;
        public static final int ONE_NULL = 8;
        public static final int BOTH_NULL = 16;

        @Override
        public Condition residual(Level level, int unit) {
            return this;
        }
    }

    /**
     * A geometry whose match of a region is as expected.
     *
     * @param x the position of the column's first part
     * @param pointsOnly whether a coarser level has shown that every shape is a point
     */
    record InRegion(
            int id, int column, int x, Region region, boolean expected, boolean emptyMatches, boolean pointsOnly)
            implements Condition {
        @Override
        public Condition residual(Level level, int unit) {
            Statistics xs = level.of(x);
            if (xs == null) {
                return this;
            }
            boolean points =
                    pointsOnly || level.require(x + GeometryVector.X_MAX).isAllNull(unit);
            Box box = Box.of(level, x, unit, points);
            Verdict shapes = box == null ? (expected ? Verdict.NONE : Verdict.ALL) : region.covers(box);
            // Rows without a box are NULL or empty, and statistics do not tell which.
            boolean othersToo = box == null || xs.nullCount(unit) > 0;
            if (shapes != Verdict.SOME) {
                boolean all = (shapes == Verdict.ALL) == expected;
                if (all ? !othersToo : !(othersToo && emptyMatches)) {
                    return all ? TRUE : FALSE;
                }
            }
            return points == pointsOnly ? this : new InRegion(id, column, x, region, expected, emptyMatches, true);
        }
    }

    /** A conjunction. */
    record All(int id, List<Condition> terms) implements Condition {
        @Override
        public Condition residual(Level level, int unit) {
            List<Condition> left = undecided(terms, level, unit, FALSE, TRUE);
            return left == null ? FALSE : left.size() == 1 ? left.get(0) : left.isEmpty() ? TRUE : new All(id, left);
        }
    }

    /** A disjunction. */
    record Any(int id, List<Condition> terms) implements Condition {
        @Override
        public Condition residual(Level level, int unit) {
            List<Condition> left = undecided(terms, level, unit, TRUE, FALSE);
            return left == null ? TRUE : left.size() == 1 ? left.get(0) : left.isEmpty() ? FALSE : new Any(id, left);
        }
    }

    /** Returns the terms' residuals that are not neutral, or null if one of them decides the whole. */
    @SuppressWarnings("ReferenceEquality")
    private static @Nullable List<Condition> undecided(
            List<Condition> terms, Level level, int unit, Condition deciding, Condition neutral) {
        List<Condition> changed = null;
        for (int i = 0; i < terms.size(); i++) {
            Condition residual = terms.get(i).residual(level, unit);
            if (residual == deciding) {
                return null;
            }
            if (changed == null && residual != terms.get(i)) {
                changed = new ArrayList<>(terms.subList(0, i));
            }
            if (changed != null && residual != neutral) {
                changed.add(residual);
            }
        }
        return changed == null ? terms : changed;
    }
}
