package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Conditions;

/** Turns a filter on a table into one on a file, and a second test where the file would round otherwise. */
public final class FileFilters {
    private static final Filter NEVER = Filter.or();

    /** Every integer up to these is a FLOAT, or a DOUBLE. */
    private static final long WHOLE_FLOATS = 1L << 24;

    private static final long WHOLE_DOUBLES = 1L << 53;

    private final FileColumns columns;
    private boolean needsRecheck;

    private FileFilters(FileColumns columns) {
        this.columns = columns;
    }

    /** Refuses a filter that does not suit a table, which rewriting it for a file could hide. */
    public static void check(Filter filter, Schema table) {
        Binder.bind(filter, table);
    }

    /** Rewrites a filter that has passed {@link #check}. */
    public static FileFilter rewrite(Filter filter, FileColumns columns) {
        FileFilters rewriter = new FileFilters(columns);
        Filter onFile = rewriter.rewrite(filter, true);
        return new FileFilter(
                columns,
                onFile,
                rewriter.needsRecheck ? Binder.bind(filter, columns.table()).condition() : Conditions.TRUE);
    }

    public static FileFilter rewrite(Filter filter, Schema table, Member member) {
        return rewrite(filter, new FileColumns(table, member.schema(), member.file()));
    }

    /** Returns a filter that has the truth value {@code wanted} where this one does; elsewhere only with a recheck. */
    private Filter rewrite(Filter filter, boolean wanted) {
        if (filter instanceof Filter.And and) {
            return new Filter.And(
                    and.terms().stream().map(term -> rewrite(term, wanted)).toList());
        }
        if (filter instanceof Filter.Or or) {
            return new Filter.Or(
                    or.terms().stream().map(term -> rewrite(term, wanted)).toList());
        }
        if (filter instanceof Filter.Not not) {
            return Filter.not(rewrite(not.term(), !wanted));
        }
        if (filter instanceof Filter.ColumnComparison pair) {
            return pair(pair, wanted);
        }
        if (filter instanceof Filter.Comparison comparison) {
            return columns.isStored(comparison.column()) ? comparison(comparison) : constant(filter, wanted);
        }
        if (filter instanceof Filter.Spatial spatial && columns.isStored(spatial.column())) {
            return spatial;
        }
        if (filter instanceof Filter.In in && columns.isStored(in.column())) {
            return columns.isWidenedFloat(in.column())
                    ? new Filter.Or(in.literals().stream()
                            .map(literal ->
                                    comparison(new Filter.Comparison(in.column(), Filter.Operator.EQUAL, literal)))
                            .toList())
                    : in;
        }
        return filter instanceof Filter.Like like && columns.isStored(like.column()) ? like : constant(filter, wanted);
    }

    private Filter constant(Filter leaf, boolean wanted) {
        boolean isAsWanted = Conditions.matches(
                Binder.bind(wanted ? leaf : Filter.not(leaf), columns.table()).condition(), columns.constants());
        return isAsWanted == wanted ? Filter.all() : NEVER;
    }

    private Filter pair(Filter.ColumnComparison pair, boolean wanted) {
        boolean left = columns.isStored(pair.left());
        boolean right = columns.isStored(pair.right());
        if (!left && !right) {
            return constant(pair, wanted);
        }
        if (roundsOtherwise(pair.left(), pair.right()) || roundsOtherwise(pair.right(), pair.left())) {
            needsRecheck = true;
            return wanted ? Filter.all() : NEVER;
        }
        if (left && right) {
            return pair;
        }
        Object literal =
                columns.constants().column(left ? pair.right() : pair.left()).value(0);
        return comparison(new Filter.Comparison(
                left ? pair.left() : pair.right(),
                left ? pair.operator() : pair.operator().mirrored(),
                literal));
    }

    /**
     * Returns whether the file, which has narrower types and sees a partition value as a literal, may compare a float
     * column with another column otherwise than the table does. The file stores at least one of the two.
     */
    private boolean roundsOtherwise(String floating, String other) {
        TypeKind floatKind = columns.table().field(floating).type().kind();
        TypeKind otherKind = columns.table().field(other).type().kind();
        if (!floatKind.isFloating()) {
            return false;
        }
        if (!columns.isStored(floating)) {
            return otherKind == TypeKind.DECIMAL
                    && !columns.constants().column(floating).isNull(0);
        }
        if (columns.isStored(other)) {
            return otherKind == TypeKind.DECIMAL && (columns.changesKind(floating) || columns.changesKind(other));
        }
        Object value = columns.constants().column(other).value(0);
        if (value instanceof Number number && otherKind.isInteger()) {
            long most = floatKind == TypeKind.FLOAT ? WHOLE_FLOATS : WHOLE_DOUBLES;
            return number.longValue() > most || number.longValue() < -most;
        }
        return value instanceof Double && floatKind == TypeKind.FLOAT;
    }

    /** A file rounds a literal to its own FLOAT, while the table's DOUBLE may lie between two of those. */
    private Filter comparison(Filter.Comparison comparison) {
        if (!(comparison.literal() instanceof Number number) || !columns.isWidenedFloat(comparison.column())) {
            return comparison;
        }
        double exact = number.doubleValue();
        float nearest = (float) exact;
        if (!Double.isFinite(exact)) {
            return comparison;
        }
        if (nearest == exact) {
            return new Filter.Comparison(comparison.column(), comparison.operator(), nearest);
        }
        float below = nearest < exact ? nearest : Math.nextDown(nearest);
        Filter less = Filter.lessOrEqual(comparison.column(), below);
        Filter greater = Filter.greater(comparison.column(), below);
        return switch (comparison.operator()) {
            case LESS, LESS_OR_EQUAL -> less;
            case GREATER, GREATER_OR_EQUAL -> greater;
            case EQUAL -> Filter.and(less, greater);
            case NOT_EQUAL -> Filter.or(less, greater);
            case NOT_DISTINCT -> NEVER;
        };
    }
}
