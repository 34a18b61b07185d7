package io.staffa.tools.internal.importing.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.CoordinateSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeographyLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.GeometryLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Says which of a file's columns hold shapes as WKB, by Parquet's own types or by GeoParquet's metadata. */
final class GeoMetadata {
    private static final String KEY_PREFIX = "projjson:";

    /** The columns whose edges follow the Earth's surface. */
    final List<String> curved = new ArrayList<>();

    private final Path file;
    private final Map<String, String> metadata;
    private final @Nullable JsonNode columns;

    GeoMetadata(Path file, Map<String, String> metadata) {
        this.file = file;
        this.metadata = metadata;
        String geo = metadata.get("geo");
        columns = geo == null ? null : parse(geo).path("columns");
    }

    /** Returns a binary column's GEOMETRY type, if it has one. GeoParquet describes only those at depth 0. */
    @Nullable
    DataType typeOf(Type column, int depth) {
        JsonNode described = columns == null || depth > 0 ? null : columns.get(column.getName());
        LogicalTypeAnnotation logical = column.getLogicalTypeAnnotation();
        String system = null;
        if (logical instanceof GeometryLogicalTypeAnnotation geometry) {
            system = geometry.getCrs();
        } else if (logical instanceof GeographyLogicalTypeAnnotation geography) {
            system = geography.getCrs();
        } else if (described == null || !described.path("encoding").asText().equalsIgnoreCase("WKB")) {
            return null;
        }
        if (logical instanceof GeographyLogicalTypeAnnotation
                || (described != null && described.path("edges").asText().equals("spherical"))) {
            curved.add(column.getName());
        }
        DataType own = DataType.geometry(system == null ? "" : named(system));
        return own.system().isEmpty() && described != null && described.has("crs")
                ? DataType.geometry(CoordinateSystems.ofJson(described.path("crs")))
                : own;
    }

    private String named(String system) {
        String text = system.startsWith(KEY_PREFIX)
                ? metadata.getOrDefault(system.substring(KEY_PREFIX.length()), system)
                : system;
        return text.startsWith("{") ? CoordinateSystems.ofJson(parse(text)) : CoordinateSystems.ofName(text);
    }

    private JsonNode parse(String json) {
        try {
            return new ObjectMapper().readTree(json);
        } catch (JsonProcessingException e) {
            throw new StaffaException(file + " describes its geometry in metadata that is not JSON. Write it again", e);
        }
    }
}
