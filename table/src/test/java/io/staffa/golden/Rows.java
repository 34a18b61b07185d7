package io.staffa.golden;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.spec.Shape;
import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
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
