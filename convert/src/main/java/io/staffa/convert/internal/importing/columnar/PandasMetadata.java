package io.staffa.convert.internal.importing.columnar;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What pandas says of the frame that a file was written from. */
public final class PandasMetadata {
    /** An evenly spaced index, which pandas stores as its first value and its step. */
    public record RangeIndex(Field field, long start, long step) {
        public long at(long row) {
            return start + row * step;
        }
    }

    private static final Pattern DURATION = Pattern.compile("timedelta64\\[(|m|u|n)s]");
    private static final List<String> UNITS = List.of("", "m", "u", "n");

    private final JsonNode frame;

    public PandasMetadata(Map<String, String> metadata) {
        frame = parse(metadata.get("pandas"));
    }

    /**
     * Returns the index, if it has a name and no column. Programs that filter or split a table keep its metadata, so a
     * range of another length is not these rows', and pandas drops it too.
     */
    public @Nullable RangeIndex index(long rows, List<String> columns) {
        JsonNode index = frame.path("index_columns").path(0);
        String name = index.path("name").asText("");
        long start = index.path("start").asLong();
        long step = index.path("step").asLong();
        if (!index.path("kind").asText().equals("range")
                || name.isEmpty()
                || step == 0
                || Math.max(0, -Math.floorDiv(start - index.path("stop").asLong(), step)) != rows) {
            return null;
        }
        // This is the name that a stored index gets when a column has its own.
        String free = columns.stream().anyMatch(name::equalsIgnoreCase) ? "__index_level_0__" : name;
        return columns.contains(free) ? null : new RangeIndex(Field.of(free, DataType.BIGINT), start, step);
    }

    /** Returns the columns of durations and periods. */
    public Map<ColumnPath, Meaning> meanings() {
        Map<ColumnPath, Meaning> meanings = new HashMap<>();
        for (JsonNode column : frame.path("columns")) {
            ColumnPath path = ColumnPath.of(
                    column.path("field_name").asText(column.path("name").asText()));
            String type = column.path("numpy_type").asText();
            Matcher duration = DURATION.matcher(type);
            if (duration.matches()) {
                meanings.put(path, Meaning.duration(3 * UNITS.indexOf(duration.group(1))));
            } else if (type.startsWith("period[")) {
                meanings.put(path, Meaning.PERIOD);
            }
        }
        return meanings;
    }

    private static JsonNode parse(@Nullable String json) {
        try {
            return json == null
                    ? MissingNode.getInstance()
                    : JsonMapper.builder()
                            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                            .build()
                            .readTree(json);
        } catch (JsonProcessingException e) {
            // Then pandas did not write it.
            return MissingNode.getInstance();
        }
    }
}
