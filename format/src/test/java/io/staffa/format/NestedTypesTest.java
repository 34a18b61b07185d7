package io.staffa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.staffa.format.internal.value.MapKeys;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class NestedTypesTest {
    /** Full names for every field at every level would take about 500 MB. */
    @Test
    void innerStructsDoNotEachNameAllTheirFields() {
        String name = "n".repeat(3000);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        DataType type = DataType.INT;
        for (int level = 0; level < Limits.MAX_NESTING; level++) {
            type = DataType.struct(Schema.of(Field.of(name, type)));
        }
        for (int level = 0; level < Limits.MAX_NESTING; level++) {
            type = type.fields().field(type.fields().find(List.of(name))).type();
        }
        assertThat(type).isEqualTo(DataType.INT);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(50_000_000);
    }

    @Test
    void keysThatDifferOnlyInOrderLoseNoValue() {
        Map<Integer, Integer> ascending = new TreeMap<>(Map.of(1, 1, 2, 2));
        Map<Integer, Integer> descending = new LinkedHashMap<>(Map.of(2, 2));
        descending.put(1, 1);
        ListVector maps = new ListVector(DataType.parse("MAP<MAP<INT, INT>, STRING>"));
        maps.elements().append(List.of(ascending, "a"));
        maps.elements().append(List.of(descending, "b"));
        maps.appendList(2);
        MapKeys.requireDistinct(maps, 0);
        assertThatThrownBy(() -> maps.value(0)).hasMessageContaining("two keys");
    }
}
