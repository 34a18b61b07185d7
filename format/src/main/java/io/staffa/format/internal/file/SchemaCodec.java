package io.staffa.format.internal.file;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Limits;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import java.util.ArrayList;
import java.util.List;

/**
 * A schema's bytes: {@code varint} fields, and each one's {@code varint id, string name, u8 nullable} and type. A type
 * is {@code string name, u8 precision, u8 scale}, and then a struct's fields, an array's element type, or a map's two.
 */
public final class SchemaCodec {
    private int lastId;

    private SchemaCodec() {}

    public static void write(Schema schema, ByteWriter out) {
        new SchemaCodec().writeFields(schema, out);
    }

    public static Schema read(ByteReader in) {
        try {
            return readFields(in, 0);
        } catch (StaffaException e) {
            throw new MalformedException("the schema is invalid: " + e.getMessage());
        }
    }

    private void writeFields(Schema schema, ByteWriter out) {
        out.writeVarint(schema.size());
        for (Field field : schema.fields()) {
            out.writeVarint(++lastId);
            out.writeString(field.name());
            out.writeByte(field.nullable() ? 1 : 0);
            writeType(field.type(), out);
        }
    }

    private void writeType(DataType type, ByteWriter out) {
        out.writeString(type.kind().name());
        out.writeByte(type.precision());
        out.writeByte(type.scale());
        switch (type.kind()) {
            case STRUCT -> writeFields(type.fields(), out);
            case GEOMETRY -> out.writeString(type.system());
            case ARRAY -> writeType(type.elementType(), out);
            case MAP -> List.of(type.keyType(), type.valueType()).forEach(part -> writeType(part, out));
            default -> {}
        }
    }

    private static Schema readFields(ByteReader in, int depth) {
        List<Field> fields = new ArrayList<>();
        for (int count = in.readLength(); count > 0; count--) {
            in.readVarint(); // The field's id: columns are matched by name.
            String name = in.readString();
            boolean nullable = in.readByte() != 0;
            fields.add(new Field(name, readType(in, depth), nullable));
        }
        return Schema.of(fields);
    }

    private static DataType readType(ByteReader in, int depth) {
        MalformedException.check(depth <= Limits.MAX_NESTING, "the schema nests too deeply");
        TypeKind kind = kindNamed(in.readString());
        int precision = in.readByte();
        int scale = in.readByte();
        return switch (kind) {
            case GEOMETRY -> DataType.geometry(in.readString());
            case STRUCT -> DataType.struct(readFields(in, depth + 1));
            case ARRAY -> DataType.array(readType(in, depth + 1));
            case MAP -> DataType.map(readType(in, depth + 1), readType(in, depth + 1));
            default -> DataType.of(kind, precision, scale);
        };
    }

    private static TypeKind kindNamed(String name) {
        try {
            return TypeKind.valueOf(name);
        } catch (IllegalArgumentException e) {
            throw MalformedException.unknown("type \"" + name + "\"");
        }
    }
}
