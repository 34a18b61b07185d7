package io.staffa.format.internal.record;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;

/** Takes the generic types of components apart. */
final class JavaTypes {
    private JavaTypes() {}

    static Class<?> classOf(Type type) {
        if (type instanceof Class<?> plain) {
            return plain;
        }
        return type instanceof ParameterizedType generic ? classOf(generic.getRawType()) : Object.class;
    }

    /** Returns the type of a list's elements, or of a map's keys or values. */
    static Type argument(Type type, int position) {
        Type argument =
                type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[position] : Object.class;
        return argument instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : argument;
    }
}
