package io.staffa.convert.internal.exporting.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.staffa.convert.internal.importing.source.CoordinateSystems;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/** Describes GEOMETRY columns twice: in Parquet's own type, and in the metadata of GeoParquet 1.1. */
final class GeoParquet {
    private GeoParquet() {}

    static LogicalTypeAnnotation annotation(DataType type) {
        String system = type.system().equals(CoordinateSystems.UNKNOWN) ? "srid:0" : type.system();
        return LogicalTypeAnnotation.geometryType(system.isEmpty() ? null : system);
    }

    /** Returns the file's metadata, which is empty without a GEOMETRY column. */
    static Map<String, String> metadata(Schema schema, Supplier<Map<String, String>> stored) {
        List<Field> fields = schema.fields().stream()
                .filter(field -> field.type().kind() == TypeKind.GEOMETRY)
                .toList();
        if (fields.isEmpty()) {
            return Map.of();
        }
        ObjectNode geo = new ObjectMapper()
                .createObjectNode()
                .put("version", "1.1.0")
                .put("primary_column", fields.get(0).name());
        ObjectNode columns = geo.putObject("columns");
        for (Field field : fields) {
            ObjectNode column = columns.putObject(field.name()).put("encoding", "WKB");
            column.putArray("geometry_types");
            if (!field.type().system().isEmpty()) {
                column.set("crs", definition(field.type(), stored));
            }
        }
        return Map.of("geo", geo.toString());
    }

    /** GeoParquet takes only PROJJSON, which an import keeps. Without it, null at least denies longitude and latitude. */
    private static @Nullable JsonNode definition(DataType type, Supplier<Map<String, String>> stored) {
        String system = CoordinateSystems.needsDefinition(type)
                ? stored.get().getOrDefault(CoordinateSystems.DEFINITION_KEY + type.system(), "")
                : type.system();
        try {
            return system.startsWith("{") ? new ObjectMapper().readTree(system) : null;
        } catch (JsonProcessingException e) {
            throw new StaffaException("The coordinate system " + system + " is neither a name nor PROJJSON", e);
        }
    }
}
