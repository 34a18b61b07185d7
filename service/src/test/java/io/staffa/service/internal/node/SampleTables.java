package io.staffa.service.internal.node;

import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.tables.Source;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Makes tables, each of which is served under the name of its folder. */
final class SampleTables {
    private SampleTables() {}

    static Source of(Path table, String schema, List<Object[]> rows) {
        try (StaffaWriter writer = TableEditor.at(table).create(Schema.parse(schema), TableOptions.defaults())) {
            rows.forEach(writer::writeRow);
            writer.commit();
        }
        return at(table);
    }

    static Source at(Path table) {
        return new Source(table.getFileName().toString(), Storage.local(), table.toString(), List.of());
    }

    /** Shop n is n thousandths of a degree north of 0, 0. */
    static Source shops(Path folder, int count) {
        return of(
                folder.resolve("shops"),
                "id INT, kind STRING, p GEOMETRY",
                IntStream.range(0, count)
                        .mapToObj(
                                id -> new Object[] {id, id % 2 == 0 ? "pub" : "cafe", Geometries.point(0, id / 1000.0)})
                        .toList());
    }
}
