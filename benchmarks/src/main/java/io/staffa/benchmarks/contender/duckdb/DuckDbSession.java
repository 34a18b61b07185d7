package io.staffa.benchmarks.contender.duckdb;

import static java.util.stream.Collectors.joining;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Q1Totals;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.Session;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The workloads as SQL, on a table or view named lineitem. Statements are prepared once. */
final class DuckDbSession implements Session {
    private static final String COLUMNS =
            Column.ALL.stream().map(Column::columnName).collect(joining(", "));

    private final Connection connection;
    private final String rowNumber;
    private final DuckDbTable.Indexes indexes;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();

    DuckDbSession(Connection connection, String rowNumber, DuckDbTable.Indexes indexes) {
        this.connection = connection;
        this.rowNumber = rowNumber;
        this.indexes = indexes;
    }

    @Override
    public long sumFourColumns() throws SQLException {
        return total(sums(Queries.R1_COLUMNS));
    }

    @Override
    public long scanAllColumns() throws SQLException {
        return total(sums(Column.ALL));
    }

    @Override
    public long q6() throws SQLException {
        return total("""
          SELECT sum(l_extendedprice * l_discount) FROM lineitem
          WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'
            AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24""");
    }

    @Override
    public long q1() throws SQLException {
        return groupTotals("""
          SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
            sum(l_extendedprice * (1 - l_discount)), sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
            sum(l_discount), count(*)
          FROM lineitem WHERE l_shipdate <= DATE '1998-09-02' GROUP BY 1, 2""");
    }

    @Override
    public long groupBy() throws SQLException {
        return groupTotals("""
          SELECT l_returnflag, l_linestatus, count(*), sum(l_quantity), sum(l_extendedprice), sum(l_discount), sum(l_tax)
          FROM lineitem WHERE l_shipdate <= DATE '1998-09-02' GROUP BY 1, 2""");
    }

    @Override
    public long filteredSums() throws SQLException {
        return total(sums(Queries.R1_COLUMNS) + " WHERE l_shipdate <= DATE '1998-09-02'");
    }

    @Override
    public long manyFilters() throws SQLException {
        return total("""
          SELECT count(*), coalesce(sum(l_extendedprice), 0) FROM lineitem
          WHERE l_shipmode = 'AIR' AND l_returnflag = 'R' AND l_shipinstruct = 'COLLECT COD'
            AND l_linenumber = 3 AND l_discount = 0.05""");
    }

    @Override
    public long lookupOrder(long orderKey) throws SQLException {
        if (indexes == DuckDbTable.Indexes.NONE) {
            return rows("l_orderkey = ? AND l_linenumber = 1", orderKey);
        }
        // A second predicate stops DuckDB from using the index, so the line is picked here.
        PreparedStatement statement = prepare(select("l_orderkey = ?"));
        statement.setLong(1, orderKey);
        try (ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                if (result.getInt(Column.LINE_NUMBER.position() + 1) == 1) {
                    return rowChecksum(result);
                }
            }
        }
        return 0;
    }

    @Override
    public long lookupPart(long partKey) throws SQLException {
        return rows("l_partkey = ?", partKey);
    }

    @Override
    public long fetch(long[] rowNumbers) throws SQLException {
        if (rowNumbers.length == 1) {
            return rows(rowNumber + " = ?", rowNumbers[0]);
        }
        String list = Arrays.stream(rowNumbers).mapToObj(Long::toString).collect(joining(","));
        try (Statement sql = connection.createStatement()) {
            return checksum(sql.executeQuery(select(rowNumber + " IN (" + list + ")")));
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static String select(String condition) {
        return "SELECT " + COLUMNS + " FROM lineitem WHERE " + condition;
    }

    private static String sums(List<Column> columns) {
        return columns.stream()
                .map(column -> switch (column.type()) {
                    case STRING -> "sum(strlen(" + column.columnName() + "))";
                    case DATE -> "sum(" + column.columnName() + " - DATE '1970-01-01')";
                    default -> "sum(" + column.columnName() + ")";
                })
                .collect(joining(", ", "SELECT ", " FROM lineitem"));
    }

    private PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            prepared.put(sql, statement);
        }
        return statement;
    }

    private long total(String sql) throws SQLException {
        try (ResultSet result = prepare(sql).executeQuery()) {
            result.next();
            long sum = 0;
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                sum += unscaled(result, i);
            }
            return sum;
        }
    }

    private long groupTotals(String sql) throws SQLException {
        Q1Totals totals = new Q1Totals();
        try (ResultSet result = prepare(sql).executeQuery()) {
            int aggregates = result.getMetaData().getColumnCount() - 2;
            while (result.next()) {
                for (int i = 0; i < aggregates; i++) {
                    totals.add(
                            result.getString(1).charAt(0), result.getString(2).charAt(0), i, unscaled(result, i + 3));
                }
            }
        }
        return totals.checksum();
    }

    private long rows(String condition, long parameter) throws SQLException {
        PreparedStatement statement = prepare(select(condition));
        statement.setLong(1, parameter);
        return checksum(statement.executeQuery());
    }

    private static long checksum(ResultSet result) throws SQLException {
        long sum = 0;
        try (result) {
            while (result.next()) {
                sum += rowChecksum(result);
            }
        }
        return sum;
    }

    private static long rowChecksum(ResultSet result) throws SQLException {
        long sum = 0;
        for (Column column : Column.ALL) {
            int i = column.position() + 1;
            sum += switch (column.type()) {
                case INT64, INT32 -> column.checksum(result.getLong(i));
                case DECIMAL -> column.checksum(unscaled(result, i));
                case DATE ->
                    column.checksum(result.getObject(i, LocalDate.class).toEpochDay());
                case STRING -> {
                    byte[] bytes = result.getString(i).getBytes(StandardCharsets.UTF_8);
                    yield column.checksum(bytes, 0, bytes.length);
                }
            };
        }
        return sum;
    }

    private static long unscaled(ResultSet result, int column) throws SQLException {
        return result.getBigDecimal(column).unscaledValue().longValue();
    }
}
