package io.staffa.arrow.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType.ExtensionType;
import org.apache.arrow.vector.types.pojo.Field;

/** The metadata of GeoArrow's extension type for WKB, which names the coordinate system. */
public final class GeoArrow {
    static final String WKB = "geoarrow.wkb";

    private static final ObjectMapper JSON = new ObjectMapper();

    private GeoArrow() {}

    /** Returns a field's metadata, which only a GEOMETRY has. To GeoArrow, no system means an unknown one. */
    static Map<String, String> metadata(DataType type) {
        if (type.kind() != TypeKind.GEOMETRY) {
            return Map.of();
        }
        String system = type.system().isEmpty() ? "OGC:CRS84" : type.system();
        ObjectNode json = JSON.createObjectNode();
        if (system.startsWith("{")) {
            json.set("crs", parse(system));
        } else {
            json.put("crs", system);
        }
        return Map.of(
                ExtensionType.EXTENSION_METADATA_KEY_NAME,
                WKB,
                ExtensionType.EXTENSION_METADATA_KEY_METADATA,
                json.toString());
    }

    /** Shapes with curved edges stay BINARY, as a GEOMETRY's straight ones would give other answers. */
    static DataType type(Field field) {
        JsonNode json = parse(
                field.getType() instanceof ExtensionType extension
                        ? extension.serialize()
                        : field.getMetadata().getOrDefault(ExtensionType.EXTENSION_METADATA_KEY_METADATA, ""));
        return json.path("edges").asText("planar").equals("planar")
                ? DataType.geometry(system(json.path("crs")))
                : DataType.BINARY;
    }

    /** Returns the name of a coordinate system that may be given by its definition. */
    public static String system(String given) {
        return system(TextNode.valueOf(given));
    }

    /** PROJJSON, which may come inside a string, goes by its code if it has one. */
    private static String system(JsonNode given) {
        JsonNode system = given.asText().startsWith("{") ? parse(given.asText()) : given;
        if (!system.isObject()) {
            return system.asText("");
        }
        JsonNode id = system.path("id");
        return id.has("authority") && id.has("code")
                ? id.path("authority").asText() + ":" + id.path("code").asText()
                : system.toString();
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new StaffaException("A geometry's metadata is not JSON: " + e.getOriginalMessage(), e);
        }
    }
}
