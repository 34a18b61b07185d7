package io.staffa.convert.internal.exporting.geojson;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.convert.internal.printing.Json;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.reader.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Writes rows as a FeatureCollection, one feature to a line. */
public final class GeoJsonExport {
    private GeoJsonExport() {}

    /** Writes the remaining rows, and leaves {@code out} open. */
    public static void write(Result rows, OutputStream out) throws IOException {
        int shapes = geometryColumn(rows.schema());
        String system = rows.schema().field(shapes).type().system();
        Writer text = new OutputStreamWriter(out, UTF_8);
        text.write("{\"type\":\"FeatureCollection\",");
        if (!system.isEmpty()) {
            // RFC 7946 has only longitude and latitude, but GDAL still reads the older way to name a system.
            text.write("\"crs\":{\"type\":\"name\",\"properties\":" + json(Map.of("name", system)) + "},");
        }
        text.write("\"features\":[");
        String separator = "\n";
        for (Batch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
            for (int row = 0; row < batch.rowCount(); row++) {
                text.write(separator);
                text.write(json(feature(batch, row, shapes)));
                separator = ",\n";
            }
        }
        text.write("\n]}\n");
        text.flush();
    }

    private static int geometryColumn(Schema schema) {
        return IntStream.range(0, schema.size())
                .filter(column -> schema.field(column).type().kind() == TypeKind.GEOMETRY)
                .reduce((first, other) -> schema.field(other).name().equalsIgnoreCase("geometry") ? other : first)
                .orElseThrow(
                        () -> new StaffaException(
                                "GeoJSON needs a GEOMETRY column, and these rows have none. An import makes one with Importer.point"));
    }

    private static Map<String, @Nullable Object> feature(Batch batch, int row, int shapes) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        for (int column = 0; column < batch.schema().size(); column++) {
            if (column != shapes) {
                properties.put(
                        batch.schema().field(column).name(),
                        batch.column(column).value(row));
            }
        }
        Map<String, @Nullable Object> feature = new LinkedHashMap<>();
        feature.put("type", "Feature");
        feature.put("properties", properties);
        feature.put(
                "geometry", batch.column(shapes).value(row) instanceof Geometry shape ? GeoJsonShapes.of(shape) : null);
        return feature;
    }

    private static String json(Object value) throws IOException {
        StringWriter line = new StringWriter();
        Json.printLine(value, line);
        return line.toString().stripTrailing();
    }
}
