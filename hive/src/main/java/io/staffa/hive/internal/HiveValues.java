package io.staffa.hive.internal;

import io.staffa.format.StaffaException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Converts single values. Dates and times go by their distance from 1970, so no zone or calendar comes in. */
public final class HiveValues {
    private HiveValues() {}

    /**
     * Returns a value of Hive's as a Staffa writer takes it.
     *
     * @throws StaffaException whose message describes the part that cannot be stored
     */
    public static @Nullable Object fromHive(@Nullable Object value, ObjectInspector inspector) {
        if (value == null) {
            return null;
        }
        if (inspector instanceof ListObjectInspector list) {
            return fromList(list.getList(value), list.getListElementObjectInspector());
        }
        if (inspector instanceof MapObjectInspector map) {
            return fromMap(map.getMap(value), map);
        }
        if (inspector instanceof StructObjectInspector struct) {
            List<@Nullable Object> fields = new ArrayList<>();
            for (StructField field : struct.getAllStructFieldRefs()) {
                fields.add(fromHive(struct.getStructFieldData(value, field), field.getFieldObjectInspector()));
            }
            return fields;
        }
        if (inspector instanceof StringObjectInspector strings && strings.preferWritable()) {
            Text text = strings.getPrimitiveWritableObject(value);
            return text == null ? null : decode(text);
        }
        Object plain = ((PrimitiveObjectInspector) inspector).getPrimitiveJavaObject(value);
        return plain == null ? null : fromHive(plain);
    }

    private static @Nullable Object fromList(@Nullable List<?> list, ObjectInspector inspector) {
        if (list == null) {
            return null;
        }
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        for (Object element : list) {
            elements.add(fromHive(element, inspector));
        }
        return elements;
    }

    private static @Nullable Object fromMap(@Nullable Map<?, ?> map, MapObjectInspector inspector) {
        if (map == null) {
            return null;
        }
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Object key = fromHive(entry.getKey(), inspector.getMapKeyObjectInspector());
            if (key == null) {
                throw new StaffaException("a map with a NULL key, which a Staffa table cannot hold");
            }
            entries.put(key, fromHive(entry.getValue(), inspector.getMapValueObjectInspector()));
        }
        return entries;
    }

    private static String decode(Text text) {
        try {
            return Text.decode(text.getBytes(), 0, text.getLength(), false);
        } catch (CharacterCodingException e) {
            throw new StaffaException("text that is not UTF-8", e);
        }
    }

    static Object fromHive(Object value) {
        if (value instanceof HiveDecimal decimal) {
            return decimal.bigDecimalValue();
        }
        if (value instanceof HiveChar text) {
            return text.getStrippedValue();
        }
        if (value instanceof HiveVarchar text) {
            return text.getValue();
        }
        if (value instanceof Date date) {
            return LocalDate.ofEpochDay(date.toEpochDay());
        }
        if (value instanceof Timestamp time) {
            return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
        }
        return value instanceof TimestampTZ time ? time.getZonedDateTime().toInstant() : value;
    }

    static @Nullable Writable toHive(@Nullable Object value, TypeInfo type) {
        if (value == null) {
            return null;
        }
        return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
            case BOOLEAN -> new BooleanWritable((Boolean) value);
            case BYTE -> new ByteWritable((Byte) value);
            case SHORT -> new ShortWritable((Short) value);
            case INT -> new IntWritable((Integer) value);
            case LONG -> new LongWritable((Long) value);
            case FLOAT -> new FloatWritable((Float) value);
            case DOUBLE -> new DoubleWritable((Double) value);
            case DECIMAL -> new HiveDecimalWritable(HiveDecimal.create((BigDecimal) value));
            case STRING -> new Text((String) value);
            case CHAR -> new HiveCharWritable(new HiveChar((String) value, ((BaseCharTypeInfo) type).getLength()));
            case VARCHAR ->
                new HiveVarcharWritable(new HiveVarchar((String) value, ((BaseCharTypeInfo) type).getLength()));
            case BINARY -> new BytesWritable((byte[]) value);
            case DATE -> new DateWritableV2(Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TIMESTAMP -> {
                Instant time = ((LocalDateTime) value).toInstant(ZoneOffset.UTC);
                yield new TimestampWritableV2(Timestamp.ofEpochSecond(time.getEpochSecond(), time.getNano()));
            }
            case TIMESTAMPLOCALTZ ->
                new TimestampLocalTZWritable(
                        new TimestampTZ(((Instant) value).atZone(((TimestampLocalTZTypeInfo) type).timeZone())));
            default -> throw new IllegalArgumentException(type.getTypeName());
        };
    }
}
