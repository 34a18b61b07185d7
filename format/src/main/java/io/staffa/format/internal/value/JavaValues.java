package io.staffa.format.internal.value;

import io.staffa.format.StaffaException;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a column's values the classes that a caller asks for, where no value could change. */
public final class JavaValues {
    /** Narrowest first. */
    private static final List<Class<?>> INTEGERS = List.of(Byte.class, Short.class, Integer.class, Long.class);

    private JavaValues() {}

    @SuppressWarnings("unchecked") // A primitive's Class<T> has its wrapper for T.
    public static <T> @Nullable T as(Class<T> type, @Nullable Object value, String column) {
        if (value == null && type.isPrimitive()) {
            throw new StaffaException("Column \"" + column + "\" is NULL, which no " + type + " can hold. Ask for "
                    + wrapperOf(type).getSimpleName() + " instead");
        }
        Class<?> wanted = wrapperOf(type);
        return (T) (value == null || wanted.isInstance(value) ? value : widened(value, wanted, column));
    }

    /** Returns a stand-in that equals another's where the values are equal: bytes by content, and -0.0 as 0.0. */
    public static @Nullable Object forEquality(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        }
        if (value instanceof Double number) {
            return number + 0.0;
        }
        if (value instanceof Float number) {
            return number + 0.0f;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(JavaValues::forEquality).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
            map.forEach((key, mapped) -> entries.put(forEquality(key), forEquality(mapped)));
            return entries;
        }
        return value;
    }

    public static Class<?> wrapperOf(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    private static Object widened(Object value, Class<?> wanted, String column) {
        if (value instanceof Float number && wanted == Double.class) {
            return number.doubleValue();
        }
        int width = INTEGERS.indexOf(value.getClass());
        if (width < 0 || width > INTEGERS.indexOf(wanted)) {
            throw new ClassCastException("Column \"" + column + "\" holds values of class "
                    + value.getClass().getSimpleName() + ", not " + wanted.getSimpleName());
        }
        Number number = (Number) value;
        if (wanted == Short.class) {
            return number.shortValue();
        }
        return wanted == Integer.class ? (Object) number.intValue() : (Object) number.longValue();
    }
}
