package io.staffa.format.internal.io;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;

/** Keeps the calls for a row of extents ahead of one thread that reads them in order. On a local file it does nothing. */
public final class Sweep implements AutoCloseable {
    private static final int MOST_BYTES = 32 << 20;
    private static final int MOST_EXTENTS = 64;

    private final Source source;
    private final int count;
    private final IntFunction<Extent> extents;
    private final Deque<Held> held = new ArrayDeque<>();
    private long bytesHeld;
    private int next;

    private record Held(int number, long bytes, Prefetch parts) {}

    public Sweep(Source source, int count, IntFunction<Extent> extents) {
        this.source = source;
        this.count = source.isRemote() ? count : 0;
        this.extents = extents;
    }

    /** Lets go of the extents before one, and asks for it and those that follow. */
    public void reach(int number) {
        while (!held.isEmpty() && held.element().number < number) {
            Held passed = held.remove();
            passed.parts.close();
            bytesHeld -= passed.bytes;
        }
        for (; next < count && bytesHeld < MOST_BYTES && held.size() < MOST_EXTENTS; next++) {
            Extent extent = extents.apply(next);
            Prefetch parts = new Prefetch(source, /* isAwaited= */ false);
            long bytes = parts.add(List.of(extent), MOST_BYTES);
            held.add(new Held(next, bytes, parts));
            bytesHeld += bytes;
        }
    }

    @Override
    public void close() {
        held.forEach(extent -> extent.parts.close());
    }
}
