package io.staffa.format.internal.io;

import static java.util.Objects.requireNonNull;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * What one open file keeps in memory, within a budget that it may share with others. Owners hold slots, so a hit is
 * one volatile read; when the budget is passed, the slots filled longest ago are emptied. Thread-safe.
 */
public final class Cache {
    private static final int ENTRY_OVERHEAD = 256;
    private static final int SLOTS_MADE_AT_ONCE = 64;

    private static final Pool PROCESS =
            new Pool(Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8));

    private final Pool pool;
    private final Set<Slot<?>> own = new HashSet<>();

    private static final class Pool {
        final long budget;
        /** Oldest first. */
        final Map<Slot<?>, Cache> filled = new LinkedHashMap<>();

        long weight;

        Pool(long budget) {
            this.budget = budget;
        }
    }

    /** Creates a cache with a budget of its own. */
    public Cache(long budget) {
        this(new Pool(budget));
    }

    private Cache(Pool pool) {
        this.pool = pool;
    }

    /** Returns a cache within the budget that all the readers of this process share. */
    public static Cache shared() {
        return new Cache(PROCESS);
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
        return bytes <= pool.budget / 8;
    }

    /** Fills a slot, unless another thread just did, and returns its value. */
    public <T> T fill(Slot<T> slot, T value, long bytes) {
        synchronized (pool) {
            T present = slot.value;
            if (present != null) {
                return present;
            }
            slot.value = value;
            slot.weight = bytes + ENTRY_OVERHEAD;
            pool.weight += slot.weight;
            pool.filled.put(slot, this);
            own.add(slot);
            while (pool.weight > pool.budget) {
                empty(pool.filled.keySet().iterator().next());
            }
            return value;
        }
    }

    /** Gives this cache's share of the budget back. */
    public void clear() {
        synchronized (pool) {
            List.copyOf(own).forEach(this::empty);
        }
    }

    private void empty(Slot<?> slot) {
        requireNonNull(pool.filled.remove(slot)).own.remove(slot);
        slot.value = null;
        pool.weight -= slot.weight;
    }
}
