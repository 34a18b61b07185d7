package io.staffa.spark;

import static java.util.stream.Collectors.joining;

import io.staffa.testdata.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Awkward rows, and seeded queries on them. A query names its table as {@link #TABLE}. */
final class RandomSql {
    static final String TABLE = "$table";
    static final int ROWS = 5000;

    /** A column's values, which are its filters' literals too. */
    private record Column(String name, String type, List<String> values) {
        Column(String name, String type, String values) {
            this(name, type, List.of(values.split(";", -1)));
        }

        String literal(String value) {
            return "CAST('" + value.replace("\\", "\\\\") + "' AS " + type + ")";
        }
    }

    private static final String TEXTS =
            ";a;A;ab;abc;a%;a_c;a\\c;%;é;e\u0301;日本;😀;a😀c;\uFFFD;a\nc;a ;" + "x".repeat(90);
    private static final String INTEGERS = "-2147483648;-1;0;1;2;7;2147483647";
    private static final String DOUBLES = "NaN;-0.0;0.0;Infinity;-Infinity;0.1;1;4.9E-324;-1.7976931348623157E308";
    private static final String TIMES = "0001-01-01 00:00:00;1582-10-10 12:00:00;1969-12-31 23:59:59.999999;"
            + "1970-01-01 00:00:00;9999-12-31 23:59:59.999999";
    private static final List<Column> COLUMNS = List.of(
            new Column("flag", "BOOLEAN", "true;false"),
            new Column("tiny", "TINYINT", "-128;0;1;127"),
            new Column("i", "INT", INTEGERS),
            new Column("j", "INT", INTEGERS),
            new Column("big", "BIGINT", "-9223372036854775808;-1;0;5;9007199254740993;9223372036854775807"),
            new Column("f", "FLOAT", "NaN;-0.0;0.0;Infinity;1.5;-2.25;16777216"),
            new Column("d", "DOUBLE", DOUBLES),
            new Column("e", "DOUBLE", DOUBLES),
            new Column("price", "DECIMAL(12,2)", "-9999999999.99;-0.01;0;1;1.5;9999999999.99"),
            new Column("vast", "DECIMAL(28,3)", "-" + "9".repeat(25) + ";-0.001;0;1;" + "9".repeat(25) + ".999"),
            new Column("s", "STRING", TEXTS),
            new Column("t", "STRING", TEXTS),
            new Column("bytes", "BINARY", ";a;ab;é;😀"),
            new Column("day", "DATE", "0001-01-01;1582-10-10;1969-12-31;1970-01-01;9999-12-31"),
            new Column("moment", "TIMESTAMP", TIMES),
            new Column("clock", "TIMESTAMP_NTZ", TIMES),
            new Column("part", "STRING", "a;b"));
    private static final List<Column> DERIVED = List.of(
            new Column("id", "BIGINT", "-1;0;1023;1024;2500;4999"),
            new Column("grown", "BIGINT", "0;5;99;128;25000000000000"),
            new Column("late", "STRING", TEXTS),
            new Column("box.n", "INT", INTEGERS),
            new Column("box.deep.d", "DOUBLE", DOUBLES),
            new Column("box.s", "STRING", TEXTS));
    private static final List<String> NESTED = List.of(
            "box", "box.deep", "items", "items.n", "get(items, 1).s", "size(items)", "tags", "tags['k'].s", "box.s");
    private static final List<String> PATTERNS = List.of(
            "",
            "%",
            "_",
            "__",
            "a%",
            "%c",
            "%b%",
            "a_c",
            "a\\\\_c",
            "a\\\\%",
            "%\\\\\\\\%",
            "%😀%",
            "_本",
            "a%c",
            "%_%_",
            "x%x");

    private final Dice dice;

    RandomSql(long seed) {
        this.dice = new Dice(seed);
    }

    /** The first half of the rows has small values in {@code grown}, and none in {@code late} and {@code box.s}. */
    static String rows() {
        String flat = IntStream.range(0, COLUMNS.size())
                .mapToObj(position -> {
                    Column column = COLUMNS.get(position);
                    return "get(array(%s), pmod(hash(id DIV %d, %d), %d)) AS %s"
                            .formatted(
                                    column.values.stream().map(column::literal).collect(joining(", ")),
                                    position % 3 == 2 ? 150 : 1,
                                    position,
                                    column.values.size() + 1,
                                    column.name);
                })
                .collect(joining(", "));
        return """
                SELECT *, IF(id < 2500, id %% 100, id * 10000000000) AS grown, IF(id < 2500, NULL, s) AS late,
                  IF(id %% 7 = 0, NULL, named_struct(
                    'n', j, 'deep', IF(id %% 5 = 0, NULL, named_struct('d', e, 'day', day)),
                    's', IF(id < 2500, NULL, t))) AS box,
                  IF(id %% 6 = 0, NULL, slice(
                    array(named_struct('n', i, 's', s), named_struct('n', j, 's', t), NULL), 1, int(id %% 4))) AS items,
                  IF(flag, map('k', named_struct('n', i, 's', t)), NULL) AS tags
                FROM (SELECT id, %s FROM range(0, %d, 1, 1))
                """.formatted(flat, ROWS);
    }

    String query(int number) {
        String key = column().name;
        return switch (number % 8) {
            case 0 -> "SELECT id, " + some(3, this::projection) + from();
            case 1 -> "SELECT " + some(6, this::aggregate) + from();
            case 2 -> "SELECT " + key + ", tiny, " + some(4, this::aggregate) + from() + " GROUP BY 1, 2";
            case 3 -> "SELECT DISTINCT " + some(2, () -> column().name) + from();
            case 4 ->
                "SELECT id, " + projection() + from() + " ORDER BY " + key
                        + dice.oneOf(" DESC", " NULLS LAST", " NULLS LAST", "", " DESC NULLS FIRST")
                        + ", id DESC LIMIT "
                        + dice.oneOf("1", "30", "30 OFFSET 7", "1001");
            case 5 -> {
                String select = "SELECT id, " + projection();
                yield "SELECT * FROM (" + select + from() + ") JOIN (" + select + from() + ") USING (id)";
            }
            case 6 -> {
                String where = from();
                yield union(
                        4,
                        () -> dice.oneIn(2)
                                ? "SELECT count(*) FROM (SELECT 1" + where + " LIMIT " + dice.below(2000) + ")"
                                : "SELECT " + dice.oneOf("count", "min", "max") + "(" + dice.oneOf("big", "id") + ")"
                                        + where);
            }
            default -> union(10, () -> "SELECT id" + from());
        };
    }

    private static String union(int count, Supplier<String> branch) {
        return String.join(" UNION ALL ", Dice.draw(count, branch));
    }

    private String some(int most, Supplier<String> item) {
        return String.join(", ", Dice.draw(dice.between(1, most), item));
    }

    private String from() {
        return " FROM " + TABLE + (dice.oneIn(6) ? "" : " WHERE " + condition(2));
    }

    private Column column() {
        return dice.pick(dice.oneIn(4) ? DERIVED : COLUMNS);
    }

    private String projection() {
        return dice.oneIn(2) ? column().name : dice.pick(NESTED);
    }

    /** Sums and means are of columns whose result does not depend on the order of the rows. */
    private String aggregate() {
        return switch (dice.below(5)) {
            case 0 -> "count(" + dice.oneOf("*", column().name, column().name, "box") + ")";
            case 1 -> "sum(" + dice.oneOf("tiny", "i", "big", "f", "price", "vast", "grown", "box.n") + ")";
            case 2 -> "avg(" + dice.oneOf("tiny", "i", "f", "price", "vast", "box.n") + ")";
            default -> dice.oneOf("min(", "max(") + column().name + ")";
        };
    }

    private String condition(int depth) {
        if (depth > 0 && dice.oneIn(2)) {
            return (dice.oneIn(3) ? "NOT (" : "(") + condition(depth - 1) + dice.oneOf(" AND ", " OR ")
                    + condition(depth - 1) + ")";
        }
        Column column = column();
        String text = dice.oneOf("s", "t", "late", "box.s");
        String operator = dice.oneOf(" = ", " <> ", " < ", " <= ", " > ", " >= ", " <=> ");
        String not = dice.oneIn(3) ? " NOT" : "";
        return switch (dice.below(10)) {
            case 0 -> dice.oneOf(column.name, "box", "box.deep", "items", "tags") + " IS" + not + " NULL";
            case 1 -> column.name + not + " IN (" + some(4, () -> literal(column)) + ")";
            case 2 -> {
                // Over ten values become a set.
                List<String> values = new ArrayList<>(Dice.draw(14, () -> "" + dice.between(-9, 120)));
                values.add(dice.oneOf("NULL", "0", "0"));
                yield dice.oneOf("id", "i", "grown", "price") + not + " IN (" + String.join(", ", values) + ")";
            }
            case 3 -> text + not + " LIKE '" + dice.pick(PATTERNS) + "'";
            case 4 ->
                not + dice.oneOf(" startswith(", " endswith(", " contains(") + text + ", "
                        + literal(new Column(text, "STRING", TEXTS)) + ")";
            case 5 ->
                dice.oneOf("i#j", "d#e", "s#t", "box.n#i", "late#t", "grown#big", "f#d", "part#s")
                        .replace("#", operator);
            case 6 ->
                dice.oneOf(
                        "flag",
                        "NOT flag",
                        "id % 3 = 1",
                        "length(s) = 1",
                        "s ILIKE 'A%'",
                        "s LIKE 'a#%' ESCAPE '#'",
                        "tiny < 300",
                        "i > 1.5",
                        "f = 0.0",
                        "price <= 1.005",
                        "s COLLATE UTF8_LCASE = 'a'");
            case 7 -> literal(column) + operator + column.name;
            default -> column.name + operator + literal(column);
        };
    }

    private String literal(Column column) {
        return dice.oneIn(25) ? "NULL" : column.literal(dice.pick(column.values));
    }
}
