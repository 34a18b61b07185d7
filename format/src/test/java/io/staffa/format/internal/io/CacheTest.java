package io.staffa.format.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CacheTest {
    @Test
    void theOldestSlotsAreEmptiedPastTheBudget() {
        Cache cache = new Cache(35_000);
        List<Cache.Slot<Integer>> slots = Cache.slots(5);
        for (int i = 0; i < slots.size(); i++) {
            assertThat(cache.fill(slots.get(i), i, 10_000)).isEqualTo(i);
        }
        assertThat(slots.stream().map(Cache.Slot::value)).containsExactly(null, null, 2, 3, 4);
    }
}
