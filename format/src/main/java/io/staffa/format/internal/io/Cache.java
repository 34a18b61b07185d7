package io.staffa.format.internal.io;

import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of what a reader keeps. Owners hold slots, so a hit is one volatile read; when the budget is
 * passed, the slots filled longest ago are emptied. Thread-safe.
 */
public final class Cache {
    private static final int ENTRY_OVERHEAD = 256;
    private static final int SLOTS_MADE_AT_ONCE = 64;

    private final long budget;
    private final Deque<Slot<?>> filled = new ArrayDeque<>();
    private long weight;

    public Cache(long budget) {
        this.budget = budget;
    }

    /** A place for one value, which may be dropped at any time. */
    public static final class Slot<T> {
        private volatile @Nullable T value;
        private long weight;

        public @Nullable T value() {
            return value;
        }
    }

    public static <T> List<Slot<T>> slots(int count) {
        List<Slot<T>> slots = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            slots.add(new Slot<>());
        }
        return slots;
    }

    /** Returns slots that are made at first use, a few neighbours at a time, as one lookup wants only one of many. */
    public static <T> List<Slot<T>> lazySlots(int count) {
        if (count <= SLOTS_MADE_AT_ONCE) {
            return slots(count);
        }
        AtomicReferenceArray<List<Slot<T>>> groups = new AtomicReferenceArray<>(count / SLOTS_MADE_AT_ONCE + 1);
        return new AbstractList<>() {
            @Override
            public Slot<T> get(int index) {
                int group = Objects.checkIndex(index, count) / SLOTS_MADE_AT_ONCE;
                if (groups.get(group) == null) {
                    groups.compareAndSet(group, null, slots(SLOTS_MADE_AT_ONCE));
                }
                return groups.get(group).get(index % SLOTS_MADE_AT_ONCE);
            }

            @Override
            public int size() {
                return count;
            }
        };
    }

    /** Returns whether a value of this size may be kept without pushing much else out. */
    public boolean hasRoomFor(long bytes) {
        return bytes <= budget / 8;
    }

    /** Fills a slot, unless another thread just did, and returns its value. */
    public synchronized <T> T fill(Slot<T> slot, T value, long bytes) {
        T present = slot.value;
        if (present != null) {
            return present;
        }
        slot.value = value;
        slot.weight = bytes + ENTRY_OVERHEAD;
        weight += slot.weight;
        filled.add(slot);
        while (weight > budget) {
            Slot<?> oldest = filled.remove();
            oldest.value = null;
            weight -= oldest.weight;
        }
        return value;
    }
}
