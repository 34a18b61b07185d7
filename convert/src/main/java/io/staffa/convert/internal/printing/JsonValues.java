package io.staffa.convert.internal.printing;

import static io.staffa.convert.internal.importing.text.ByteSearch.repeated;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.staffa.convert.internal.importing.text.ByteSearch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.value.StoredValues;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Prints vectors' values as {@link Json} writes objects. */
final class JsonValues {
    private static final byte[] NULL = "null".getBytes(UTF_8);
    /** What stands in a string for each byte up to the backslash, which is the last that is escaped. */
    private static final byte[][] SPELLINGS = IntStream.rangeClosed(0, '\\')
            .mapToObj(c -> JsonStringEncoder.getInstance().quoteAsUTF8(Character.toString(c)))
            .toArray(byte[][]::new);

    private JsonValues() {}

    static ValuePrinter of(DataType type) {
        return of(type, UnaryOperator.identity());
    }

    /** Takes what to wrap the printer of each element, field and map value in, at any depth. */
    static ValuePrinter of(DataType type, UnaryOperator<ValuePrinter> around) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> BareValues.of(type);
            case FLOAT, DOUBLE -> floating(BareValues.of(type), asString(type));
            case STRING, BINARY, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, GEOMETRY -> asString(type);
            case STRUCT -> {
                Members members = members(type.fields(), around);
                yield (values, row, out) -> members.print(((StructVector) values).fields(), row, out);
            }
            case ARRAY -> list('[', around.apply(orNull(of(type.elementType(), around))), ']');
            case MAP -> map(type, around);
        };
    }

    /** Returns the printer of an object. */
    static Members members(Schema schema, UnaryOperator<ValuePrinter> around) {
        List<Members.Member> members = new ArrayList<>();
        for (Field field : schema.fields()) {
            String key = (members.isEmpty() ? "{" : ",") + Json.text(field.name()) + ":";
            members.add(new Members.Member(key.getBytes(UTF_8), around.apply(of(field.type(), around))));
        }
        return new Members(members, NULL, new byte[] {'}'});
    }

    private static ValuePrinter floating(ValuePrinter finite, ValuePrinter other) {
        return (values, row, out) ->
                (Double.isFinite(((LongVector) values).doubleAt(row)) ? finite : other).print(values, row, out);
    }

    /** Of the flat types, only text has anything to escape. */
    private static ValuePrinter asString(DataType type) {
        if (type.kind() == TypeKind.STRING) {
            return JsonValues::string;
        }
        ValuePrinter bare = BareValues.of(type);
        return (values, row, out) -> {
            out.writeByte('"');
            bare.print(values, row, out);
            out.writeByte('"');
        };
    }

    private static void string(ColumnVector values, int row, ByteWriter out) {
        BytesVector strings = (BytesVector) values;
        byte[] text = strings.data();
        int copied = strings.starts()[row];
        int end = copied + strings.lengths()[row];
        out.writeByte('"');
        for (int at = copied; at < end; at += Long.BYTES) {
            long word = ByteSearch.padded(text, at, end);
            long found = ByteSearch.below(word, ' ')
                    | ByteSearch.equal(word, repeated('"'))
                    | ByteSearch.equal(word, repeated('\\'));
            if (found != 0) {
                out.writeBytes(text, copied, at - copied);
                copied = Math.min(at + Long.BYTES, end);
                escape(text, at, copied, out);
            }
        }
        int at = out.allocate(end - copied + 1);
        Bytes.copy(text, copied, out.array(), at, end - copied);
        out.array()[out.size() - 1] = '"';
    }

    static void escape(byte[] text, int from, int to, ByteWriter out) {
        for (int at = from; at < to; at++) {
            int c = text[at] & 0xFF;
            if (c < SPELLINGS.length && SPELLINGS[c].length > 1) {
                BareValues.write(SPELLINGS[c], out);
            } else {
                out.writeByte(c);
            }
        }
    }

    private static ValuePrinter map(DataType type, UnaryOperator<ValuePrinter> around) {
        Schema entry = type.elementType().fields();
        if (entry.field(0).type().kind().isNested()) {
            // Such a key is JSON within a string, and two of them may print alike, which objects refuse.
            return BareValues.of(type);
        }
        ValuePrinter key = asString(entry.field(0).type());
        ValuePrinter value = around.apply(orNull(of(entry.field(1).type(), around)));
        ValuePrinter entries = (values, row, out) -> {
            List<ColumnVector> parts = ((StructVector) values).fields();
            if (parts.get(0).isNull(row)) {
                throw StoredValues.damaged(type, "with a NULL key");
            }
            key.print(parts.get(0), row, out);
            out.writeByte(':');
            value.print(parts.get(1), row, out);
        };
        return list('{', entries, '}');
    }

    private static ValuePrinter list(char open, ValuePrinter element, char close) {
        return (values, row, out) -> {
            ListVector lists = (ListVector) values;
            out.writeByte(open);
            for (int i = 0; i < lists.lengths()[row]; i++) {
                if (i > 0) {
                    out.writeByte(',');
                }
                element.print(lists.elements(), lists.starts()[row] + i, out);
            }
            out.writeByte(close);
        };
    }

    private static ValuePrinter orNull(ValuePrinter present) {
        return (values, row, out) -> {
            if (values.isNull(row)) {
                BareValues.write(NULL, out);
            } else {
                present.print(values, row, out);
            }
        };
    }
}
