package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.staffa.convert.internal.importing.text.Cell;
import io.staffa.format.DataType;
import io.staffa.format.ListVector;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Objects;

/** Steps through JSON values, within the limits on depth and size. */
class JsonTokens {
    static final JsonFactory FACTORY = new JsonFactoryBuilder()
            // Python writes NaN and Infinity without quotes.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            // The limit on a row bounds these, and the parser converts no number.
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** At 8 bytes each, these fill the 64 MiB that a writer allows a value. */
    private static final int MAX_SLOTS = 1 << 23;

    private final JsonParser parser;
    private final Cell cell = new Cell();
    private int depth;
    private long slots;

    /** Starts inside a row, or before a value that stands alone. */
    JsonTokens(JsonParser parser) {
        this.parser = parser;
    }

    /** Returns the parser's complaint, without its advice to programmers. */
    static String describe(JsonProcessingException failure) {
        String complaint = failure instanceof JsonEOFException
                ? "it ends in the middle of a value"
                : failure.getOriginalMessage()
                        .replaceAll(
                                "(?s)(: enable `| \\(not recognized as| \\((for \\w+ starting|start marker) at).*", "");
        return "the JSON is not valid: " + complaint;
    }

    /** Refuses half a surrogate pair, which an escape can spell but UTF-8 cannot hold. */
    static void requireUnicode(CharSequence text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(Character.codePointAt(text, i++))) {
                throw new StaffaException("the text has \\u" + Integer.toHexString(text.charAt(i - 1))
                        + ", which is half a character (a lone surrogate) and cannot be stored. Complete or remove it");
            }
        }
    }

    void startRow() {
        depth = 0;
        slots = 0;
    }

    /** Counts one element of a list. A struct takes room for all its fields, however short its text is. */
    void countElement(ListVector list) {
        DataType type = list.elements().type();
        slots += type.kind() == TypeKind.STRUCT ? type.fields().positionCount() : 1;
        if (slots > MAX_SLOTS) {
            throw new StaffaException("the row's arrays and maps hold over " + MAX_SLOTS
                    + " values, counting each missing field. Declare the column with Importer.schema, as STRING");
        }
    }

    /** Returns how many arrays and objects are open within the row. */
    int depth() {
        return depth;
    }

    JsonToken current() {
        return parser.currentToken();
    }

    JsonToken next() throws IOException {
        JsonToken token = parser.nextToken();
        if (token == null) {
            throw new JsonEOFException(parser, null, "No value");
        }
        if (token.isStructStart()) {
            Schemas.requireDepth(++depth);
        } else if (token.isStructEnd()) {
            depth--;
        }
        return token;
    }

    String key() throws IOException {
        return Objects.requireNonNull(parser.currentName());
    }

    /** Returns the text of the key or value, valid until the next step. An array or object is read to its end. */
    Cell text() throws IOException {
        if (current().isStructStart()) {
            char[] json = nestedText().toCharArray();
            return cell.viewQuoted(json, 0, json.length);
        }
        char[] buffer = parser.getTextCharacters();
        int start = parser.getTextOffset();
        return cell.viewQuoted(buffer, start, start + parser.getTextLength());
    }

    /** Steps to the last token of the value. */
    void skipValue() throws IOException {
        int outside = current().isStructStart() ? depth - 1 : depth;
        while (depth > outside) {
            next();
        }
    }

    private String nestedText() throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.copyCurrentEvent(parser);
            for (int outside = depth - 1; depth > outside; ) {
                if (next().isNumeric()) {
                    json.writeNumber(parser.getText());
                } else {
                    json.copyCurrentEvent(parser);
                }
            }
        }
        return text.toString();
    }
}
