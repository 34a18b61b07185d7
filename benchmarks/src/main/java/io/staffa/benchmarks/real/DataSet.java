package io.staffa.benchmarks.real;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The real data sets, which the user supplies. */
public enum DataSet {
    FLIGHTS("size-flights", "flights-3m.parquet", "read_parquet(?)", "origin, destination, date"),
    CITIES("size-cities", "cities.csv", "read_csv(?, header = true, all_varchar = true)", "country, name");

    private final String key;
    private final String fileName;
    private final String reader;
    private final String sortKey;

    DataSet(String key, String fileName, String reader, String sortKey) {
        this.key = key;
        this.fileName = fileName;
        this.reader = reader;
        this.sortKey = sortKey;
    }

    /** Returns those that have one of these keys. */
    public static List<DataSet> among(List<String> keys) {
        return Arrays.stream(values()).filter(set -> keys.contains(set.key)).toList();
    }

    /** Returns its name in options and reports. */
    public String key() {
        return key;
    }

    public String fileName() {
        return fileName;
    }

    public String sortKey() {
        return sortKey;
    }

    /** Reads it from a folder, and sorts it stably. */
    RealTable load(Path folder) throws SQLException {
        RealTable table = new RealTable(columns(), sortKey);
        table.load(
                "(SELECT *, row_number() OVER () AS line FROM %s) ORDER BY %s, line".formatted(reader, sortKey),
                folder.resolve(fileName));
        return table;
    }

    private List<RealColumn> columns() {
        return switch (this) {
            case FLIGHTS ->
                List.of(
                        column("date", RealColumn.Type.TIMESTAMP),
                        column("delay", RealColumn.Type.BIGINT),
                        column("distance", RealColumn.Type.BIGINT),
                        column("origin", RealColumn.Type.STRING),
                        column("destination", RealColumn.Type.STRING));
            case CITIES ->
                List.of(
                        column("name", RealColumn.Type.STRING),
                        column("country", RealColumn.Type.STRING),
                        column("admin1", RealColumn.Type.STRING),
                        column("lon", RealColumn.Type.DOUBLE),
                        column("lat", RealColumn.Type.DOUBLE));
        };
    }

    private static RealColumn column(String name, RealColumn.Type type) {
        return new RealColumn(name, type, new ArrayList<>());
    }
}
