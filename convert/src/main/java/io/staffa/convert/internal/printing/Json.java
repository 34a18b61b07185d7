package io.staffa.convert.internal.printing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes values, and lists and maps of them, as JSON. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory().setRootValueSeparator(null);

    private Json() {}

    /** Prints a value on one line. */
    public static void printLine(Object value, Writer out) throws IOException {
        JsonGenerator json = generator(out);
        write(value, json);
        json.flush();
        out.write('\n');
        out.flush();
    }

    /** Returns a value's JSON, on one line. */
    static String text(Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = generator(text)) {
            write(value, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static JsonGenerator generator(Writer out) throws IOException {
        return FACTORY.createGenerator(out);
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Number number && isFinite(number)) {
            json.writeNumber(ValueText.of(number));
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                write(element, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(ValueText.of(entry.getKey()));
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else {
            json.writeString(ValueText.of(value));
        }
    }

    private static boolean isFinite(Number number) {
        return !(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue());
    }
}
