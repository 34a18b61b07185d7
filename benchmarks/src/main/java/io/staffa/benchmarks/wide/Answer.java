package io.staffa.benchmarks.wide;

import io.staffa.format.Row;
import io.staffa.reader.Scan;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's result as Java objects, row after row. */
record Answer(List<@Nullable Object> values) {
    /** The engines add floats in different orders. */
    private static final double RELATIVE_ERROR = 1e-9;

    static Answer of(Scan scan) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Row row : scan.rows()) {
            values.addAll(row.values());
        }
        return new Answer(values);
    }

    static Answer of(PreparedStatement query) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= columns; column++) {
                    Object value = rows.getObject(column);
                    // A Timestamp has been through the JVM's time zone, which lacks some hours.
                    values.add(value instanceof Timestamp ? rows.getObject(column, LocalDateTime.class) : value);
                }
            }
        }
        return new Answer(values);
    }

    boolean agreesWith(Answer other) {
        return values.size() == other.values.size()
                && IntStream.range(0, values.size()).allMatch(i -> agree(values.get(i), other.values.get(i)));
    }

    private static boolean agree(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Double x && other instanceof Double y) {
            return Math.abs(x - y) <= RELATIVE_ERROR * Math.abs(y);
        }
        if (one instanceof Number && other instanceof Number) {
            return new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString())) == 0;
        }
        return Objects.equals(one, other);
    }
}
