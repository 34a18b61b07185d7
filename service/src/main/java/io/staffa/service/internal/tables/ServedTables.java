package io.staffa.service.internal.tables;

import io.netty.util.concurrent.DefaultThreadFactory;
import io.staffa.format.StaffaException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A node's tables by name, each of which it keeps at its newest version. Thread-safe. */
public final class ServedTables implements AutoCloseable {
    private static final long LEAST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);
    private static final long MOST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** A look that takes long, as on an object store, is made less often. */
    private static final int PAUSE_PER_LOOK = 3;

    /** Most of a look is waiting, and one slow store should not hold the other tables back. */
    private static final int LOOKS_AT_ONCE = 8;

    private final Map<String, ServedTable> tables = new ConcurrentHashMap<>();
    private final ObjLongConsumer<String> newVersions;
    private final ScheduledExecutorService looks =
            Executors.newScheduledThreadPool(LOOKS_AT_ONCE, new DefaultThreadFactory("staffa-refresh", true));

    /** The listener hears each table's name and new version, once that is served. */
    public ServedTables(ObjLongConsumer<String> newVersions) {
        this.newVersions = newVersions;
    }

    /** Serves a table in the place of any other of its name. One that cannot be opened is tried again and again. */
    public ServedTable put(Source source) {
        ServedTable table = new ServedTable(source);
        LongStream.Builder first = LongStream.builder();
        // The first look loads classes, and says nothing of how long the next will take.
        table.refresh(first);
        Optional.ofNullable(tables.put(source.name(), table)).ifPresent(ServedTable::close);
        first.build().forEach(version -> newVersions.accept(source.name(), version));
        looks.execute(() -> keepFresh(table));
        return table;
    }

    /** As {@link #put}, but it fails if the table cannot be opened, unless its first commit is yet to come. */
    public void putOrFail(Source source) {
        ServedTable table = put(source);
        Optional<String> problem = table.problem();
        if (problem.isPresent() && !table.awaitsFirstCommit()) {
            remove(source.name());
            throw new StaffaException("Cannot serve " + source.name() + ". " + problem.get());
        }
    }

    public void remove(String name) {
        Optional.ofNullable(tables.remove(name)).ifPresent(ServedTable::close);
    }

    public @Nullable ServedTable get(String name) {
        return tables.get(name);
    }

    /** Returns them in the order of their names. */
    public List<ServedTable> all() {
        return List.copyOf(new TreeMap<>(tables).values());
    }

    @Override
    public void close() {
        List.copyOf(tables.keySet()).forEach(this::remove);
        looks.shutdownNow();
    }

    private void keepFresh(ServedTable table) {
        long start = System.nanoTime();
        boolean isOpen = true;
        try {
            isOpen = table.refresh(version -> newVersions.accept(table.source().name(), version));
        } finally {
            // Even noting a failure can fail while the heap is full.
            if (isOpen) {
                lookAgain(table, System.nanoTime() - start);
            }
        }
    }

    private void lookAgain(ServedTable table, long lastLookNanos) {
        long pause = Math.min(MOST_PAUSE_NANOS, Math.max(LEAST_PAUSE_NANOS, PAUSE_PER_LOOK * lastLookNanos));
        try {
            var unused = looks.schedule(() -> keepFresh(table), pause, TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException stopping) {
            table.close();
        }
    }
}
