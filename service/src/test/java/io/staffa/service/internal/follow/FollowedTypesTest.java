package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.table.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowedTypesTest extends WithPostgres {
    private record Case(String declared, String literal, String type, Object value) {}

    private static final List<Case> CASES = List.of(
            new Case("bool", "false", "BOOLEAN", false),
            new Case("int2", "-32768", "SMALLINT", Short.MIN_VALUE),
            new Case("int8", "9223372036854775807", "BIGINT", Long.MAX_VALUE),
            new Case("float4", "'-Infinity'", "FLOAT", Float.NEGATIVE_INFINITY),
            new Case("float8", "0.1::float8 + 0.2", "DOUBLE", 0.1 + 0.2),
            new Case("float8", "'NaN'", "DOUBLE", Double.NaN),
            new Case("numeric(38,2)", "-1.5", "DECIMAL(38,2)", new BigDecimal("-1.50")),
            new Case("price", "3", "DECIMAL(6,2)", new BigDecimal("3.00")),
            new Case("numeric", "'NaN'", "STRING", "NaN"),
            new Case("numeric(39)", "1e38", "STRING", "1" + "0".repeat(38)),
            new Case("numeric(2,-1)", "120", "STRING", "120"),
            new Case("text", "E'\\\\N\\t\\n\\r\\b\\f\\013é😀'", "STRING", "\\N\t\n\r\b\f\013é😀"),
            new Case("text", "E'\\\\N'", "STRING", "\\N"),
            new Case("text", "''", "STRING", ""),
            new Case("char(3)", "'a'", "STRING", "a  "),
            new Case("int", "NULL", "INT", null),
            new Case("bytea", "'\\x00ff'", "BINARY", new byte[] {0, -1}),
            new Case("date", "'0005-02-29 BC'", "DATE", LocalDate.of(-4, 2, 29)),
            new Case("date", "'20000-01-02'", "DATE", LocalDate.of(20_000, 1, 2)),
            new Case("time", "'23:59:59.000001'", "TIME", LocalTime.of(23, 59, 59, 1000)),
            new Case(
                    "timestamp",
                    "'0044-03-15 12:00:00.5 BC'",
                    "TIMESTAMP",
                    LocalDateTime.of(-43, 3, 15, 12, 0, 0, 500_000_000)),
            new Case("timestamptz", "'1800-01-01 05:30+05:30'", "TIMESTAMPTZ", Instant.parse("1800-01-01T00:00:00Z")),
            new Case("interval", "'1 month 2 seconds'", "STRING", "1 mon 00:00:02"),
            new Case("jsonb", "'{\"a\":1}'", "STRING", "{\"a\": 1}"),
            new Case(
                    "text[]",
                    "ARRAY['NULL', NULL, '', 'a,\"\\}', 'b']",
                    "ARRAY<STRING>",
                    Arrays.asList("NULL", null, "", "a,\"\\}", "b")),
            new Case("price[]", "'{1}'", "ARRAY<DECIMAL(6,2)>", List.of(new BigDecimal("1.00"))),
            new Case("int[]", "'{}'", "ARRAY<INT>", List.of()),
            new Case("int[][]", "'{{1},{2}}'", "STRING", "{{1},{2}}"),
            new Case("box[]", "ARRAY[box '(1,1),(0,0)']", "STRING", "{(1,1),(0,0)}"));

    @Test
    void aSnapshotAndTheStreamGiveTheSameValuesWhateverTheServersDefaults() throws Exception {
        Followed followed = create(
                "CREATE DOMAIN price AS numeric(6,2)",
                "ALTER DATABASE postgres SET bytea_output = escape; ALTER DATABASE postgres SET extra_float_digits = 0",
                "ALTER DATABASE postgres SET IntervalStyle = iso_8601; ALTER DATABASE postgres SET DateStyle = German",
                IntStream.range(0, CASES.size())
                        .mapToObj(i -> "c" + i + " " + CASES.get(i).declared)
                        .collect(Collectors.joining(", ", "CREATE TABLE $t (", ", id serial PRIMARY KEY)")));
        for (int row = 0; row < 2; row++) {
            change(
                    followed,
                    CASES.stream()
                            .map(Case::literal)
                            .collect(Collectors.joining(", ", "INSERT INTO $t VALUES (", ")")));
            followed.catchUp();
        }
        assertThat(followed.snapshots()).hasSize(1);
        assertThat(followed.rows())
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.subList(0, CASES.size()).toArray())
                        .isEqualTo(CASES.stream().map(Case::value).toArray()));
        try (Table table = Table.open(followed.path)) {
            assertThat(table.schema().fields().stream()
                            .map(field -> field.type().toString()))
                    .startsWith(CASES.stream().map(Case::type).toArray(String[]::new));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            numeric(5,2) | NaN
            date         | infinity
            timestamptz  | -infinity
            timestamp    | 294276-12-31 23:59:59
            time         | 24:00:00
            int[]        | {{1},{2}}
            int[]        | [0:1]={1,2}
            """)
    void stopsAtAValueThatItsTypeCannotHoldUntilItIsKeptAsText(String declared, String text) throws Exception {
        Followed followed = create("CREATE TABLE $t (id int PRIMARY KEY, v " + declared + ")");
        followed.catchUp();
        change(followed, "INSERT INTO $t VALUES (1, '" + text + "')");
        assertThatThrownBy(followed::catchUp)
                .isInstanceOf(UnfitValue.class)
                .hasMessageContainingAll("\"v\"", "--as-text");
        assertThat(followed.rows()).isEmpty();
        assertThat(postgres.texts("SELECT slot_name FROM pg_replication_slots")).doesNotContain(followed.slot());
        followed.asText = Set.of("v");
        followed.catchUp();
        assertThat(followed.rows()).containsExactly(List.of(1, text));
    }

    @Test
    void getsPastAValueThatHasBeenCorrected() throws Exception {
        Followed followed = create("CREATE TABLE $t (id int PRIMARY KEY, v date)");
        followed.catchUp();
        change(followed, "INSERT INTO $t VALUES (1, 'infinity')", "UPDATE $t SET v = '2020-01-02'");
        followed.catchUp();
        assertThat(followed.rows()).containsExactly(List.of(1, LocalDate.of(2020, 1, 2)));
    }
}
