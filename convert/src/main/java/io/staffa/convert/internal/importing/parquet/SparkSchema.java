package io.staffa.convert.internal.importing.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.convert.internal.importing.columnar.ColumnPath;
import io.staffa.convert.internal.importing.columnar.Meaning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The types that Spark leaves in a footer, as JSON. */
final class SparkSchema {
    static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

    private SparkSchema() {}

    static Map<ColumnPath, Meaning> meanings(Map<String, String> footer) {
        Map<ColumnPath, Meaning> meanings = new HashMap<>();
        String json = footer.get(KEY);
        try {
            if (json != null) {
                collect(new ObjectMapper().readTree(json), new ColumnPath(List.of()), meanings);
            }
            return meanings;
        } catch (JsonProcessingException e) {
            // The first versions wrote another notation, and had none of these types.
            return Map.of();
        }
    }

    private static void collect(JsonNode type, ColumnPath path, Map<ColumnPath, Meaning> meanings) {
        Meaning meaning = Meaning.ofSparkType(type.asText());
        if (meaning != null) {
            meanings.put(path, meaning);
        }
        switch (type.path("type").asText()) {
            case "struct" ->
                type.path("fields")
                        .forEach(field -> collect(
                                field.path("type"),
                                path.field(field.path("name").asText()),
                                meanings));
            case "array" -> collect(type.path("elementType"), path.element(), meanings);
            case "map" -> {
                collect(type.path("keyType"), path.element().field("key"), meanings);
                collect(type.path("valueType"), path.element().field("value"), meanings);
            }
            case "udt" -> collect(type.path("sqlType"), path, meanings);
            default -> {}
        }
    }
}
