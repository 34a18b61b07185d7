package io.staffa.service.internal.follow;

import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The followed table, as the catalog had it at one moment.
 *
 * @param name quoted, with its schema
 * @param members the OIDs of the table and its partitions
 */
record SourceTable(
        int oid,
        String name,
        boolean partitioned,
        Set<Integer> members,
        List<SourceColumn> columns,
        Fingerprint fingerprint) {
    List<String> key() {
        return columns.stream()
                .filter(column -> column.placeInKey() > 0)
                .sorted(Comparator.comparingInt(SourceColumn::placeInKey))
                .map(SourceColumn::name)
                .toList();
    }

    /** Returns the columns that the stream sends, in its order. */
    List<SourceColumn> streamed() {
        return columns.stream().filter(column -> !column.generated()).toList();
    }

    boolean isGeography(String name) {
        return columns.stream()
                .anyMatch(column ->
                        column.name().equals(name) && column.baseType().equals("geography"));
    }

    /** Names its rows in SQL, without those of tables that inherit from it. */
    String ownRows() {
        return (partitioned ? "" : "ONLY ") + name;
    }
}
