package io.staffa.format.internal.record;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.StoredValues;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The components and constructor of a record class, looked up once. */
final class RecordClass {
    private static final ClassValue<RecordClass> KNOWN = new ClassValue<>() {
        @Override
        protected RecordClass computeValue(Class<?> type) {
            return new RecordClass(type);
        }
    };

    /** Where each component lies in one schema. */
    private record Match(Schema schema, int[] positions) {}

    final String name;
    final RecordComponent[] components;

    private final Constructor<?> constructor;
    private final Method[] accessors;
    /** Rows come in long runs of one schema. Threads may race to set it, as each checks what it reads. */
    private volatile @Nullable Match last;

    private RecordClass(Class<?> type) {
        name = type.getSimpleName();
        if (!type.isRecord()) {
            throw new StaffaException(type.getName() + " is not a record class");
        }
        components = type.getRecordComponents();
        accessors = Arrays.stream(components)
                .map(component -> opened(component.getAccessor(), type))
                .toArray(Method[]::new);
        try {
            constructor = opened(
                    type.getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new)),
                    type);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("Every record has a canonical constructor", e);
        }
    }

    static RecordClass of(Class<?> type) {
        return KNOWN.get(type);
    }

    /** Returns the position of each component's column. */
    int[] positionsIn(Schema schema) {
        Match match = last;
        if (match == null || !isSame(match.schema, schema)) {
            int[] positions = Arrays.stream(components)
                    .mapToInt(component -> positionOf(component.getName(), schema))
                    .toArray();
            if (Arrays.stream(positions).distinct().count() < positions.length) {
                throw new StaffaException(
                        "Components of " + name + " have the same name, as letter case is ignored. Rename one");
            }
            match = new Match(schema, positions);
            last = match;
        }
        return match.positions;
    }

    Object create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    @Nullable
    Object valueOf(Object record, int component) {
        try {
            return accessors[component].invoke(record);
        } catch (ReflectiveOperationException e) {
            throw unwrapped(e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // An equal schema only matches again, once.
    private static boolean isSame(Schema one, Schema other) {
        return one == other;
    }

    private int positionOf(String component, Schema schema) {
        int position = schema.find(List.of(component));
        if (position < 0) {
            throw new StaffaException(name + "." + component + " matches no column or field. There are: "
                    + StoredValues.show(schema.names()));
        }
        return position;
    }

    private static <T extends AccessibleObject> T opened(T member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw new StaffaException(type.getName() + " cannot be reached. Open its package to Staffa's module");
        }
        return member;
    }

    /** What the record's own code throws, as when it checks a value, reaches the caller as it is. */
    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
        if (failure.getCause() instanceof Error error) {
            throw error;
        }
        return failure.getCause() instanceof RuntimeException own ? own : new IllegalStateException(failure);
    }
}
