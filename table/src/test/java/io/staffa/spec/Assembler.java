package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** "Nested values" and "Geometry": puts a blocklet's stored columns together again, one value after another. */
final class Assembler {
    private final List<Chunk> chunks;
    private final int[] positions;

    Assembler(List<Chunk> chunks) {
        this.chunks = chunks;
        positions = new int[chunks.size()];
    }

    Object next(Column column) {
        Chunk chunk = chunks.get(column.position());
        int position = positions[column.position()]++;
        Object own = chunk.values.get(position);
        Type type = column.type();
        if (type.isStruct()) {
            List<Object> fields = column.children().stream().map(this::next).toList();
            require(own != null || fields.stream().allMatch(Objects::isNull), "the fields of a NULL are NULL");
            return own == null ? null : struct(type, fields);
        }
        if (own == null || !type.isList()) {
            return Stored.value(type, own);
        }
        if (chunk.groupedLists != null) {
            return grouped(column, new Cursor((byte[]) chunk.groupedLists.get(position)));
        }
        return list(type, (Long) own, () -> next(column.children().get(0)));
    }

    private static Object grouped(Column column, Cursor in) {
        Type type = column.type();
        if (type.isList()) {
            return list(type, in.varint(), () -> element(column.children().get(0), in));
        }
        if (type.isStruct()) {
            return struct(
                    type,
                    column.children().stream().map(field -> element(field, in)).toList());
        }
        return Stored.value(type, type.isBytes() ? in.sized() : in.signed());
    }

    private static Object element(Column column, Cursor in) {
        return in.u8() == 0 ? null : grouped(column, in);
    }

    private static Object list(Type type, long length, Supplier<Object> elements) {
        List<Object> list = Stream.generate(elements).limit(length).toList();
        if (type.is("ARRAY")) {
            return list;
        }
        Map<Object, Object> map = new LinkedHashMap<>();
        list.forEach(entry -> map.put(((Map<?, ?>) entry).get("key"), ((Map<?, ?>) entry).get("value")));
        return map;
    }

    private static Object struct(Type type, List<Object> fields) {
        Map<String, Object> struct = new LinkedHashMap<>();
        type.parts().keySet().forEach(name -> struct.put(name, fields.get(struct.size())));
        if (type.is("STRUCT")) {
            return struct;
        }
        if (struct.get("wkb") instanceof byte[] wkb) {
            return new Shape(wkb);
        }
        ByteBuffer point = ByteBuffer.allocate(21)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 1)
                .putInt(1);
        return new Shape(point.putDouble((Double) struct.get("x"))
                .putDouble((Double) struct.get("y"))
                .array());
    }
}
