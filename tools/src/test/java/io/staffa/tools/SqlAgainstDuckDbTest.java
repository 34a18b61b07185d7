package io.staffa.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.staffa.reader.Plan;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlAgainstDuckDbTest {
    private static final int ROWS = 2_500;
    private static final int QUERIES = 60;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', emptyValue = "", textBlock = """
            1 | id              | inverted:n,flag bloom:big hash:name,date treemap:x,price treap:moment,n | ''
            2 | name, date DESC | treemap:n,big,name,date,moment,flag treap:x,price treap:price           | ''
            3 | x, n            | inverted:name bloom:x hash:n,price,flag treap:date,big                  | n,name,x date,flag
            4 | flag            | ''                                                                      | id,n,big,price,x,name,date,moment,flag
            """)
    void randomQueriesGiveTheSameRowsUnderEveryPlan(long seed, String sortKey, String indexes, String groups)
            throws IOException, SQLException {
        RandomQueries random = new RandomQueries(seed);
        List<Object[]> rows = IntStream.range(0, ROWS).mapToObj(random::row).toList();
        WriterOptions layout = WriterOptions.defaults().sortBy(sortKey).blockletRows(1_100);
        for (String index : words(indexes)) {
            layout = layout.index(index);
        }
        for (String group : words(groups)) {
            layout = layout.columnGroup(group);
        }
        Path file = SampleFiles.write(folder.resolve("t.staffa"), RandomQueries.SCHEMA, layout, rows);
        int answersWithRows = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement()) {
            load(duckDb, rows);
            for (int i = 0; i < QUERIES; i++) {
                String sql = random.query();
                List<String> expected = values(duckDb, sql.replace("$T", "t"));
                for (Plan plan : Plan.values()) {
                    Run run = Run.staffa(
                            "query",
                            sql.replace("$T", "'" + file + "'"),
                            "--format=json",
                            "--plan=" + plan,
                            "--threads=" + (1 + i % 3));
                    assertThat(run.err()).as("%s: %s", plan, sql).isEmpty();
                    assertThat(values(run.output())).as("%s: %s", plan, sql).isEqualTo(expected);
                }
                Run fed = Run.staffa(
                        "query", "WITH t AS (FROM '" + file + "') " + sql.replace("$T", "t"), "--format=json");
                assertThat(values(fed.output())).as("Through DuckDB: %s", sql).isEqualTo(expected);
                answersWithRows += expected.isEmpty() ? 0 : 1;
            }
        }
        assertThat(answersWithRows).isGreaterThan(QUERIES / 2);
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    private static void load(Statement duckDb, List<Object[]> rows) throws SQLException {
        duckDb.execute("CREATE TABLE t (" + RandomQueries.SCHEMA + ")");
        duckDb.execute(rows.stream()
                .map(row -> Arrays.stream(row).map(RandomQueries::literal).collect(joining(",", "(", ")")))
                .collect(joining(",", "INSERT INTO t VALUES ", "")));
    }

    private static List<String> values(Statement duckDb, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet result = duckDb.executeQuery(sql)) {
            while (result.next()) {
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(text(
                            result.getMetaData().getColumnType(column) == Types.TIMESTAMP
                                    ? result.getObject(column, LocalDateTime.class)
                                    : result.getObject(column)));
                }
            }
        }
        return values;
    }

    private static List<String> values(String json) throws IOException {
        List<String> values = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue()) {
                    values.add(token.isNumeric() ? text(parser.getDecimalValue()) : parser.getText());
                }
            }
        }
        return values;
    }

    private static String text(Object value) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
        }
        return value instanceof LocalDateTime ? value.toString().replace('T', ' ') : String.valueOf(value);
    }
}
