package io.staffa.golden;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.spec.Shape;
import io.staffa.spec.SpecTable;
import io.staffa.table.Table;
import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** Moves rows between datasets and the two readers. */
final class Rows {
    private Rows() {}

    static void write(Dataset rows, StaffaWriter writer) {
        try (writer) {
            writer.write(rows.toBatch());
            writer.commit();
        }
    }

    static Dataset of(Scan scan) {
        try (Result result = scan.execute()) {
            return Dataset.of(result.schema(), result);
        }
    }

    static Dataset ofSpec(Schema schema, List<List<Object>> rows) {
        return new Dataset(schema, rows.stream().map(Rows::withGeometries).toList());
    }

    static void assertSame(Dataset expected, Dataset actual) {
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertThat(expected.firstDifference(actual)).isEmpty();
    }

    /** Checks that a table's version verifies, and that both readers return some rows, given by id. */
    static SpecTable assertHolds(Path path, long version, Dataset expected) throws IOException {
        try (Table newest = Table.open(path);
                Table table = newest.atVersion(version)) {
            table.verify(rows -> {});
            assertSame(expected, of(table.scan()).sortBy("id"));
            return assertReadersAgree(path, table);
        }
    }

    /** Checks that the independent reader finds the same rows in the same order, and the same marks. */
    static SpecTable assertReadersAgree(Path path, Table table) throws IOException {
        SpecTable spec = new SpecTable(path, table.snapshot().orElseThrow().version());
        assertSame(of(table.scan()), ofSpec(table.schema(), spec.rows()));
        spec.marks().forEach((mark, value) -> {
            String name = mark.substring(mark.indexOf(':') + 1);
            if (mark.startsWith("load:")) {
                assertThat(table.versionOfLoad(name)).hasValue(Long.parseLong(value));
            } else {
                assertThat(table.mark(name)).hasValue(value);
            }
        });
        return spec;
    }

    private static List<Object> withGeometries(List<?> values) {
        return values.stream().map(Rows::withGeometry).toList();
    }

    private static Object withGeometry(Object value) {
        if (value instanceof Shape shape) {
            try {
                return new WKBReader().read(shape.wkb());
            } catch (ParseException e) {
                throw new AssertionError("Not WKB", e);
            }
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> changed = new LinkedHashMap<>();
            map.forEach((key, part) -> changed.put(withGeometry(key), withGeometry(part)));
            return changed;
        }
        return value instanceof List<?> list ? withGeometries(list) : value;
    }
}
