package io.staffa.format.internal.record;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.JavaValues;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.locationtech.jts.geom.Geometry;

/** The columns that hold a record class. */
public final class RecordSchema {
    private static final Map<Class<?>, DataType> FLAT = Map.ofEntries(
            Map.entry(Boolean.class, DataType.BOOLEAN),
            Map.entry(Byte.class, DataType.TINYINT),
            Map.entry(Short.class, DataType.SMALLINT),
            Map.entry(Integer.class, DataType.INT),
            Map.entry(Long.class, DataType.BIGINT),
            Map.entry(Float.class, DataType.FLOAT),
            Map.entry(Double.class, DataType.DOUBLE),
            Map.entry(BigDecimal.class, DataType.decimal(DataType.MAX_PRECISION, 18)),
            Map.entry(String.class, DataType.STRING),
            Map.entry(byte[].class, DataType.BINARY),
            Map.entry(LocalDate.class, DataType.DATE),
            Map.entry(LocalTime.class, DataType.TIME),
            Map.entry(LocalDateTime.class, DataType.TIMESTAMP),
            Map.entry(Instant.class, DataType.TIMESTAMPTZ));

    private RecordSchema() {}

    public static Schema of(Class<?> type) {
        return of(type, new HashSet<>());
    }

    private static Schema of(Class<?> type, Set<Class<?>> around) {
        RecordClass record = RecordClass.of(type);
        if (!around.add(type)) {
            throw new StaffaException(record.name + " holds itself, so no schema can hold it");
        }
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : record.components) {
            DataType held = typeOf(component.getGenericType(), record.name + "." + component.getName(), around);
            fields.add(new Field(component.getName(), held, !component.getType().isPrimitive()));
        }
        around.remove(type);
        return Schema.of(fields);
    }

    private static DataType typeOf(Type type, String component, Set<Class<?>> around) {
        Class<?> plain = JavaTypes.classOf(type);
        if (plain.isRecord()) {
            return DataType.struct(of(plain, around));
        }
        if (plain == List.class) {
            return DataType.array(typeOf(JavaTypes.argument(type, 0), component, around));
        }
        if (plain == Map.class) {
            return DataType.map(
                    typeOf(JavaTypes.argument(type, 0), component, around),
                    typeOf(JavaTypes.argument(type, 1), component, around));
        }
        if (Geometry.class.isAssignableFrom(plain)) {
            return DataType.GEOMETRY;
        }
        DataType flat = plain.isEnum() ? DataType.STRING : FLAT.get(JavaValues.wrapperOf(plain));
        if (flat == null) {
            throw new StaffaException(component + " has the type " + type.getTypeName()
                    + ", which no column holds. Use a column's own class, an enum, a record, a List or a Map");
        }
        return flat;
    }
}
