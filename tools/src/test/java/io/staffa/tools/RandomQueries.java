package io.staffa.tools;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows and queries whose meaning standard SQL fixes. Each query reads {@code $T}. */
final class RandomQueries {
    static final String SCHEMA =
            "id INT, n INT, big BIGINT, price DECIMAL(9,2), x DOUBLE, name STRING, date DATE, moment TIMESTAMP, flag BOOLEAN";

    private static final List<String> COLUMNS = List.of("n", "big", "price", "x", "name", "date", "moment", "flag");
    private static final List<String> EXACT_COLUMNS = List.of("id", "n", "big", "price");
    private static final List<String> NAMES = List.of("", "a", "ab", "a\\", "a%b", "a_", "it's", "ü", "～", "😀", "B");
    private static final List<String> OPERATORS = List.of("=", "<>", "!=", "<", "<=", ">", ">=");
    private static final List<String> FRACTIONS = List.of("0", "0.01", "0.1", "0.25", "0.5", "0.7", "0.999", "1");
    private static final LocalDate FIRST_DAY = LocalDate.of(1969, 12, 20);

    private final Random random;

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    Object[] row(int id) {
        return Stream.concat(Stream.of(id), COLUMNS.stream().map(this::value)).toArray();
    }

    /** Returns a value as both Staffa and DuckDB read it in SQL. */
    static String literal(Object value) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof LocalDate) {
            return "DATE '" + value + "'";
        }
        if (value instanceof LocalDateTime time) {
            return "TIMESTAMP '" + time.toString().replace('T', ' ') + "'";
        }
        boolean quoted = value instanceof String || (value instanceof Double number && !Double.isFinite(number));
        return quoted ? "'" + value.toString().replace("'", "''") + "'" : value.toString();
    }

    String query() {
        String from = " FROM $T" + (random.nextInt(6) == 0 ? "" : " WHERE " + condition(random.nextInt(4)));
        return switch (random.nextInt(4)) {
            case 0 -> "SELECT " + several(this::aggregate) + from;
            case 1 -> plainQuery(from);
            default -> groupedQuery(from);
        };
    }

    private String plainQuery(String from) {
        String order = several(() -> pick(List.of(pick(COLUMNS), "1", "shown")) + direction());
        return "SELECT " + several(() -> pick(COLUMNS)) + ", " + pick(COLUMNS) + " AS shown" + from + " ORDER BY "
                + order + ", id" + limit();
    }

    private String groupedQuery(String from) {
        List<String> keys = Stream.generate(() -> pick(COLUMNS))
                .limit(1 + random.nextInt(3))
                .distinct()
                .toList();
        List<String> selected = new ArrayList<>(keys.subList(random.nextInt(keys.size() + 1), keys.size()));
        Stream.generate(this::aggregate)
                .limit(random.nextInt(3) + (selected.isEmpty() ? 1 : 0))
                .forEach(selected::add);
        Collections.shuffle(selected, random);
        String items = IntStream.range(0, selected.size())
                .mapToObj(i -> selected.get(i) + " AS c" + i)
                .collect(joining(", "));
        String groups = keys.stream().map(key -> reference(key, selected)).collect(joining(", "));
        String order = several(() ->
                reference(pick(List.of(pick(keys), pick(selected), aggregate())), selected) + direction());
        // A subtotal that ties with a NULL group on the count too covers the same rows.
        String tieBreak = ", " + String.join(", ", keys) + ", count(*)";
        return "SELECT " + items + from + " GROUP BY " + (random.nextBoolean() ? groups : "ROLLUP (" + groups + ")")
                + " ORDER BY " + order + tieBreak + limit();
    }

    /** Refers to a term as itself or, if it is selected, perhaps by its alias or position. */
    private String reference(String term, List<String> selected) {
        int position = selected.indexOf(term);
        return position < 0 ? term : pick(List.of(term, "c" + position, String.valueOf(position + 1)));
    }

    private String direction() {
        return pick(List.of("", " ASC", " DESC"));
    }

    private String limit() {
        return random.nextInt(4) > 0 ? " LIMIT " + random.nextInt(40) : "";
    }

    private Object value(String column) {
        if (random.nextInt(10) == 0) {
            return null;
        }
        int small = random.nextInt(41) - 20;
        return switch (column) {
            case "n" -> Integer.valueOf(small);
            case "big" -> Long.valueOf(random.nextBoolean() ? small : Long.MAX_VALUE - 20 + small);
            case "price" -> BigDecimal.valueOf(small * 25L, 2);
            case "x" ->
                Double.valueOf(small == 20 ? Double.NaN : small == -20 ? Double.NEGATIVE_INFINITY : small / 4.0);
            case "name" -> pick(NAMES);
            case "date" -> FIRST_DAY.plusDays(small);
            case "moment" -> FIRST_DAY.atTime(0, 0, 1).plusHours(small * 12L);
            default -> Boolean.valueOf(random.nextBoolean());
        };
    }

    private String aggregate() {
        return switch (random.nextInt(7)) {
            case 0 -> "count(*)";
            case 1 -> "sum(" + pick(EXACT_COLUMNS) + ")";
            case 2 -> "avg(" + pick(List.of("id", "n")) + ")";
            case 3 -> "count(DISTINCT " + pick(COLUMNS) + ")";
            case 4 -> "quantile_disc(" + pick(COLUMNS) + ", " + pick(FRACTIONS) + ")";
            default -> pick(List.of("count", "min", "max")) + "(" + pick(COLUMNS) + ")";
        };
    }

    /** Parentheses are left out at random, so that precedence decides. */
    private String condition(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 1 -> condition(depth - 1) + " AND " + condition(depth - 1);
            case 2, 3 -> condition(depth - 1) + " OR " + condition(depth - 1);
            case 4 -> "NOT " + condition(depth - 1);
            case 5 -> "(" + condition(depth - 1) + ")";
            default -> predicate();
        };
    }

    private String predicate() {
        String column = pick(COLUMNS);
        Supplier<String> literal = () -> literal(value(column));
        String not = pick(List.of(" ", " NOT "));
        return switch (random.nextInt(11)) {
            case 0 -> literal.get() + " " + pick(OPERATORS) + " " + column;
            case 1 -> pick(EXACT_COLUMNS) + pick(OPERATORS) + pick(EXACT_COLUMNS);
            case 2 -> column + not + "BETWEEN " + literal.get() + " AND " + literal.get();
            case 3 -> column + not + "IN (" + several(literal) + ")";
            case 4 -> column + " IS" + not + "NULL";
            case 5 -> column + " IS" + not + "DISTINCT FROM " + literal.get();
            case 6 -> pick(List.of("flag", "flag IS" + not + "TRUE", "flag IS" + not + "FALSE"));
            case 7 ->
                "name" + not + "LIKE "
                        + pick(List.of("'a%'", "'_'", "'%\\'", "'a\\%'", "'a\\%%' ESCAPE '\\'", "'%#_' ESCAPE '#'"));
            case 8 -> pick(EXACT_COLUMNS) + " " + pick(OPERATORS) + " " + BigDecimal.valueOf(random.nextInt(9_000), 3);
            default -> column + " " + pick(OPERATORS) + " " + literal.get();
        };
    }

    private String several(Supplier<String> item) {
        return Stream.generate(item).limit(1 + random.nextInt(3)).collect(joining(", "));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
