package io.staffa.convert.internal.printing;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints one JSON object per row and line, with or without an array around them. */
public final class JsonPrinter implements RowPrinter {
    private record Frame(String beforeRows, String betweenRows, String afterRows, String withoutRows) {}

    private final List<String> keys;
    private final JsonGenerator json;
    private final Frame frame;
    private boolean started;

    private JsonPrinter(List<String> keys, Writer out, Frame frame) throws IOException {
        this.keys = keys;
        this.json = Json.generator(out);
        this.frame = frame;
    }

    public static JsonPrinter array(List<String> keys, Writer out) throws IOException {
        return new JsonPrinter(keys, out, new Frame("[\n", ",\n", "\n]\n", "[]\n"));
    }

    public static JsonPrinter lines(List<String> keys, Writer out) throws IOException {
        return new JsonPrinter(keys, out, new Frame("", "\n", "\n", ""));
    }

    @Override
    public void print(List<@Nullable Object> values) throws IOException {
        json.writeRaw(started ? frame.betweenRows() : frame.beforeRows());
        started = true;
        json.writeStartObject();
        for (int i = 0; i < values.size(); i++) {
            json.writeFieldName(keys.get(i));
            Json.write(values.get(i), json);
        }
        json.writeEndObject();
    }

    @Override
    public void finish() throws IOException {
        json.writeRaw(started ? frame.afterRows() : frame.withoutRows());
        json.flush();
    }
}
