package io.staffa.convert.internal.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet files that DuckDB writes. */
class ParquetTest {
    private static Connection duckDb;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        true => BOOLEAN: true
        (-128)::TINYINT => TINYINT: -128
        (-32768)::SMALLINT => SMALLINT: -32768
        (-2147483648)::INT => INT: -2147483648
        9223372036854775807 => BIGINT: 9223372036854775807
        255::UTINYINT => SMALLINT: 255
        65535::USMALLINT => INT: 65535
        4294967295::UINTEGER => BIGINT: 4294967295
        18446744073709551615::UBIGINT => DECIMAL(20,0): 18446744073709551615
        0.1::FLOAT => FLOAT: 0.1
        '-0.0'::DOUBLE => DOUBLE: -0.0
        -99.99::DECIMAL(4,2) => DECIMAL(4,2): -99.99
        -123456789012.5::DECIMAL(18,3) => DECIMAL(18,3): -123456789012.500
        -1234567890123456789012345.5::DECIMAL(38,2) => DECIMAL(38,2): -1234567890123456789012345.50
        ' Zoë😀' => STRING:  Zoë😀
        'b'::ENUM('a', 'b') => STRING: b
        '{"a":1}'::JSON => STRING: {"a":1}
        'f81d4fae-7dec-11d0-a765-00a0c91e6bf6'::UUID => STRING: f81d4fae-7dec-11d0-a765-00a0c91e6bf6
        DATE '1582-10-10' => DATE: 1582-10-10
        TIME '23:59:59.999999' => TIME: 23:59:59.999999
        TIMESTAMP_MS '1969-12-31 23:59:59.5' => TIMESTAMP(3): 1969-12-31T23:59:59.500
        TIMESTAMP '1500-01-01 00:00:00.000001' => TIMESTAMP: 1500-01-01T00:00:00.000001
        TIMESTAMP_NS '2020-01-01 00:00:00.000000001' => TIMESTAMP(9): 2020-01-01T00:00:00.000000001
        TIMESTAMPTZ '2020-01-01 00:00:00+01' => TIMESTAMPTZ: 2019-12-31T23:00:00Z
        """)
    void everyTypeKeepsItsValue(String value, String expected) throws SQLException {
        assertThat(Imported.of(column(value)).firstColumn()).isEqualTo(expected + "|null");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        5::BIGINT => TINYINT => 5
        5::UBIGINT => BIGINT => 5
        9007199254740992 => DOUBLE => 9.007199254740992E15
        0.1::DECIMAL(4,1) => DOUBLE => 0.1
        0.1::DOUBLE => DECIMAL(4,2) => 0.10
        0.5::DOUBLE => FLOAT => 0.5
        1 => BOOLEAN => true
        12 => STRING => 12
        'abc'::BLOB => STRING => abc
        '2020-04-03' => DATE => 2020-04-03
        DATE '2020-04-03' => TIMESTAMP => 2020-04-03T00:00
        TIMESTAMP '2020-04-03' => DATE => 2020-04-03
        TIMESTAMP '2020-04-03 01:02:03.5' => TIMESTAMPTZ(3) => 2020-04-03T01:02:03.500Z
        """)
    void aDeclaredTypeTakesValuesThatConvertExactly(String value, String type, String expected) throws SQLException {
        assertThat(Imported.of(column(value), "schema=x " + type).firstColumn())
                .isEqualTo(type + ": " + expected + "|null");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
        128 => TINYINT
        9007199254740993 => DOUBLE
        0.1::DOUBLE => FLOAT
        1.5::DOUBLE => INT
        0.12345678901234567891 => DOUBLE
        '0.12345678901234567891' => DOUBLE
        2 => BOOLEAN
        2 => DATE
        TIME '24:00:00' => TIME
        '\\xFF'::BLOB => STRING
        '03/04/2020' => DATE
        '1,234' => INT
        TIMESTAMP '2020-04-03 01:00:00' => DATE
        TIMESTAMP '2020-04-03 01:02:03.0005' => TIMESTAMP(3)
        """)
    void aDeclaredTypeRefusesAValueThatWouldChange(String value, String type) throws SQLException {
        Path file = column(value);
        assertThatThrownBy(() -> Imported.of(file, "schema=x " + type))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(file + ", row 1, column \"x\"", type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "gzip", "zstd", "lz4", "zstd, PARQUET_VERSION v2"})
    void manyRowGroupsAgreeWithDuckDb(String compression) throws SQLException {
        Path file = write("in", """
                SELECT i, nullif(i % 7, 3)::INT AS few, i / 7 AS real, 'w' || nullif(i % 50, 0) AS word, md5(i::TEXT) AS hash
                FROM range(25000) t(i)""", ", ROW_GROUP_SIZE 10000, COMPRESSION " + compression);
        List<List<Object>> expected = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery("FROM read_parquet('" + file + "')")) {
            while (rows.next()) {
                expected.add(Arrays.asList(
                        rows.getObject(1), rows.getObject(2), rows.getObject(3), rows.getObject(4), rows.getObject(5)));
            }
        }
        assertThat(Imported.of(file).rows()).hasSize(25_000).isEqualTo(expected);
    }

    @Test
    void filesMatchColumnsByName() throws SQLException {
        List<Path> files = List.of(
                write("a", "SELECT 1 AS n, 'x' AS s", ""),
                write("empty", "SELECT 1 AS n, 'x' AS s WHERE false", ""),
                write("b", "SELECT 'y' AS S, 2::BIGINT AS n", ""));
        assertThat(Imported.of(files).schema()).isEqualTo(Schema.parse("n BIGINT, s STRING"));
        Imported imported = Imported.of(files, "schema=n BIGINT NOT NULL");
        assertThat(imported.schema()).isEqualTo(Schema.parse("n BIGINT NOT NULL, s STRING"));
        assertThat(imported.rows()).containsExactly(List.of(1L, "x"), List.of(2L, "y"));
    }

    @Test
    void whatCannotBeImportedIsNamed() throws SQLException {
        assertThatThrownBy(() -> Imported.of(column("1"), "schema=x INT NOT NULL"))
                .hasMessageContainingAll("row 2", "NOT NULL");
        Path brotli = write("in", "SELECT 1 AS x", ", COMPRESSION brotli");
        assertThatThrownBy(() -> Imported.of(brotli)).hasMessageContainingAll("BROTLI", "zstd");
    }

    @Test
    void aFileCutAnywhereGivesOneMessage() throws SQLException, IOException {
        Path file = column("1");
        byte[] whole = Files.readAllBytes(file);
        for (int length = 0; length < whole.length; length += 7) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> Imported.of(file))
                    .isInstanceOf(StaffaException.class)
                    .hasMessageStartingWith(file + " is damaged");
        }
    }

    private Path column(String value) throws SQLException {
        return write("in", "SELECT CASE WHEN i = 0 THEN " + value + " END AS x FROM range(2) t(i)", "");
    }

    private Path write(String name, String query, String options) throws SQLException {
        Path file = folder.resolve(name + ".parquet");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + options + ")");
        }
        return file;
    }
}
