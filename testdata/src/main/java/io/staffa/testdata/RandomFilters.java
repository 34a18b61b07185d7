package io.staffa.testdata;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Filter.Operator;
import io.staffa.format.SortColumn;
import io.staffa.format.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Filters of every form that suit a dataset. */
public final class RandomFilters {
    private static final int DEEPEST_NESTING = 3;
    private static final int LONGEST_PATTERN = 60;
    private static final List<TypeKind> TIME_LINE = List.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ);

    private final Dice dice;
    private final Dataset data;
    private final RandomLiterals literals;

    /** Creates a source of filters on this dataset. */
    public RandomFilters(Dice dice, Dataset data) {
        this.dice = dice;
        this.data = data;
        this.literals = new RandomLiterals(dice, data);
    }

    /** Returns any filter. */
    public Filter filter() {
        return nested(dice.between(0, DEEPEST_NESTING), literals.rowNumber());
    }

    /** Returns a filter on one column, which may compare it with another. */
    public Filter on(String column) {
        return leaf(data.schema().field(column), literals.rowNumber());
    }

    /** Returns an equality or an IN on a column, which usually some rows meet. */
    public Filter equality(String column) {
        int row = literals.rowNumber();
        return switch (dice.below(6)) {
            case 0, 1 -> Filter.in(column, Dice.draw(dice.magnitude(12), () -> literals.literal(column)));
            case 2 -> Filter.notDistinctFrom(column, literals.near(column, row));
            default -> Filter.equal(column, literals.valueAt(column, row));
        };
    }

    /** Returns a range of a column, bounded at one end or at both. */
    public Filter range(String column) {
        Operator bound = dice.oneOf(Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL);
        return dice.oneIn(3)
                ? new Filter.Comparison(column, bound, literals.literal(column))
                : range(column, literals.rowNumber());
    }

    /** Returns a filter that fixes a prefix of a sort key, and bounds the key's next column. */
    public Filter onKey(List<SortColumn> key) {
        int row = literals.rowNumber();
        int fixed = dice.below(key.size());
        List<Filter> terms = new ArrayList<>();
        for (SortColumn column : key.subList(0, fixed)) {
            Object value = literals.valueAt(column.name(), row);
            terms.add(dice.oneOf(
                    Filter.equal(column.name(), value),
                    Filter.notDistinctFrom(column.name(), value),
                    Filter.in(column.name(), value, literals.literal(column.name()))));
        }
        String next = key.get(fixed).name();
        terms.add(dice.oneIn(2) ? range(next, row) : leaf(data.schema().field(next), row));
        return new Filter.And(dice.some(terms, terms.size()));
    }

    /** Returns values for a prefix of a sort key, which usually some row has. */
    public List<@Nullable Object> keyPrefix(List<SortColumn> key) {
        int row = literals.rowNumber();
        List<@Nullable Object> values = new ArrayList<>();
        for (SortColumn column : key.subList(0, dice.between(1, key.size()))) {
            values.add(dice.oneIn(5) ? literals.near(column.name(), row) : literals.valueAt(column.name(), row));
        }
        return values;
    }

    /** The terms of a conjunction take their literals from one row, or it would hardly ever be true. */
    private Filter nested(int depth, int row) {
        if (depth == 0) {
            return leaf(dice.pick(RandomData.reachable(data.schema())), row);
        }
        int terms = dice.oneIn(20) ? dice.below(2) : dice.between(2, 4);
        return switch (dice.below(5)) {
            case 0, 1 -> new Filter.And(Dice.draw(terms, () -> nested(dice.below(depth), row)));
            case 2, 3 -> new Filter.Or(Dice.draw(terms, () -> nested(dice.below(depth), literals.rowNumber())));
            default -> Filter.not(nested(depth - 1, row));
        };
    }

    private Filter leaf(Field field, int row) {
        String column = dice.oneIn(10) ? field.name().toUpperCase(Locale.ROOT) : field.name();
        if (field.type().kind().isNested()) {
            return dice.oneOf(Filter.isNull(column), Filter.isNotNull(column));
        }
        if (field.type().kind() == TypeKind.STRING && dice.oneIn(3)) {
            return Filter.like(column, pattern(literals.near(column, row) instanceof String text ? text : ""));
        }
        return switch (dice.below(12)) {
            case 0 -> dice.oneOf(Filter.isNull(column), Filter.isNotNull(column));
            case 1, 2 -> Filter.in(column, Dice.draw(dice.magnitude(25) - 1, () -> literals.literal(column)));
            case 3, 4 -> range(column, row);
            case 5 -> new Filter.ColumnComparison(column, dice.oneOf(Operator.values()), comparableWith(field));
            case 6 -> Filter.equal(column, literals.valueAt(column, row));
            default -> new Filter.Comparison(column, dice.oneOf(Operator.values()), literals.near(column, row));
        };
    }

    private Filter range(String column, int row) {
        Object one = literals.near(column, row);
        Object other = literals.near(column, Math.max(0, row - dice.magnitude(3 * RandomData.ZONE_ROWS)));
        boolean ordered = one == null || other == null || Values.compare(one, other) <= 0;
        return Filter.and(
                new Filter.Comparison(
                        column, dice.oneOf(Operator.GREATER, Operator.GREATER_OR_EQUAL), ordered ? one : other),
                new Filter.Comparison(
                        column, dice.oneOf(Operator.LESS, Operator.LESS_OR_EQUAL), ordered ? other : one));
    }

    private String comparableWith(Field field) {
        TypeKind kind = field.type().kind();
        List<Field> others = RandomData.reachable(data.schema()).stream()
                .filter(other -> !other.equals(field))
                .filter(other -> other.type().kind() == kind
                        || (kind.isNumeric() && other.type().kind().isNumeric())
                        || TIME_LINE.containsAll(List.of(kind, other.type().kind())))
                .toList();
        return others.isEmpty() ? field.name() : dice.pick(others).name();
    }

    /** Returns a piece of the text, with wildcards for its ends and for some of its characters. */
    private String pattern(String text) {
        int[] characters = text.codePoints().toArray();
        int from = dice.oneIn(2) ? 0 : dice.between(0, characters.length);
        int to = Math.min(from + LONGEST_PATTERN, dice.oneOf(characters.length, dice.between(from, characters.length)));
        int rarity = dice.oneOf(3, 10, Integer.MAX_VALUE, Integer.MAX_VALUE);
        StringBuilder pattern = new StringBuilder((from > 0) != dice.oneIn(8) ? "%" : "");
        for (int i = from; i < to; i++) {
            if (dice.oneIn(rarity)) {
                pattern.append(dice.oneOf("_", "_", "%", "%%", "%_", "__"));
            } else {
                boolean escaped = "%_\\".indexOf(characters[i]) >= 0 || dice.oneIn(30);
                pattern.append(escaped ? "\\" : "").appendCodePoint(characters[i]);
            }
        }
        return pattern + ((to < characters.length) != dice.oneIn(8) ? "%" : "");
    }
}
