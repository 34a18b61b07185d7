package io.staffa.tools.internal.inspect;

import io.staffa.reader.FileLayout;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Columns that are stored together, and the bytes of them all. */
record ColumnGroup(List<String> columns, long bytes) {
    static List<ColumnGroup> allOf(FileLayout layout) {
        Map<String, Long> bytes = layout.columns().stream()
                .filter(column -> !column.inList())
                .collect(Collectors.toMap(column -> column.field().name(), FileLayout.Column::bytes));
        return layout.columnGroups().stream()
                .map(names -> new ColumnGroup(
                        names, names.stream().mapToLong(bytes::get).sum()))
                .toList();
    }
}
