package io.staffa.tools.internal.duckdb.arrow;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;

/** DuckDB silently drops a coordinate system that it knows only by name, so each is given as the least of definitions. */
public final class Systems {
    private Systems() {}

    static Schema defined(Schema schema) {
        return Schema.of(schema.fields().stream()
                .map(field -> new Field(field.name(), defined(field.type()), field.nullable()))
                .toList());
    }

    private static DataType defined(DataType type) {
        return switch (type.kind()) {
            case ARRAY -> DataType.array(defined(type.elementType()));
            case MAP -> DataType.map(type.keyType(), defined(type.valueType()));
            case STRUCT -> DataType.struct(defined(type.fields()));
            case GEOMETRY ->
                type.system().isEmpty() || type.system().startsWith("{")
                        ? type
                        : DataType.geometry(definitionOf(type.system()));
            default -> type;
        };
    }

    public static String definitionOf(String system) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("type", "ProjectedCRS")
                .put("name", system);
        int colon = system.indexOf(':');
        if (colon > 0) {
            json.putObject("id").put("authority", system.substring(0, colon)).put("code", system.substring(colon + 1));
        }
        return json.toString();
    }
}
