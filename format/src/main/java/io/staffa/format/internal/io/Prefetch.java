package io.staffa.format.internal.io;

import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Parts of a file that are read ahead, side by side, and serve its {@link Source}'s reads until this is closed. It only
 * spares waiting: a read that it has failed or dropped is made again, and meets any fault itself. Thread-safe.
 */
public final class Prefetch implements AutoCloseable {
    /** For the whole process. An object store gives each connection only a part of the network's speed. */
    private static final int MOST_IN_FLIGHT = 64;

    private static final int MOST_BYTES_PER_CALL = 4 << 20;

    /** Calls that run side by side share their wait, so one more costs only a part of what a lone one does. */
    private static final int CALLS_PER_WAIT = 8;

    private static final ThreadPoolExecutor CALLS = new ThreadPoolExecutor(
            MOST_IN_FLIGHT, MOST_IN_FLIGHT, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "staffa-read");
                thread.setDaemon(true);
                return thread;
            });

    static {
        CALLS.allowCoreThreadTimeOut(true);
    }

    private final Source source;
    private final List<Block> blocks = new CopyOnWriteArrayList<>();
    private final boolean isAwaited;
    private final List<FutureTask<byte[]>> unstarted = new ArrayList<>();
    private volatile boolean closed;

    record Block(long start, long end, FutureTask<byte[]> bytes) {
        /** Copies what it has from a position on, and returns how much. That is 0 if its call came to nothing. */
        int copy(long position, byte[] buffer, int offset, int length) {
            try {
                // This does nothing if another thread has begun the call.
                bytes.run();
                int count = (int) Math.min(length, end - position);
                System.arraycopy(bytes.get(), (int) (position - start), buffer, offset, count);
                return count;
            } catch (ExecutionException | CancellationException e) {
                return 0;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new StaffaException("Interrupted", e);
            }
        }
    }

    /** Takes whether its caller reads at once what it asks for. A lone call is then left to it, which spares waking a thread. */
    public Prefetch(Source source, boolean isAwaited) {
        this.source = source;
        this.isAwaited = isAwaited;
        source.ahead.add(this);
    }

    /**
     * Starts reading some extents, in any order, but for those that are under way or lie outside the file. Returns how many
     * bytes it has asked for, which are at most so many.
     */
    public synchronized long add(List<Extent> extents, long mostBytes) {
        long bytes = 0;
        List<Extent> missing = extents.stream()
                .filter(extent -> !closed
                        && extent.length() > 0
                        && extent.offset() >= 0
                        && extent.length() <= source.length() - extent.offset())
                .filter(extent -> source.blockAt(extent.offset()) == null || source.blockAt(extent.end() - 1) == null)
                .sorted(Comparator.comparingLong(Extent::offset))
                .toList();
        for (int next = 0; next < missing.size(); ) {
            long start = missing.get(next).offset();
            long end = start;
            while (next < missing.size() && missing.get(next).offset() - end <= source.mergeGap() / CALLS_PER_WAIT) {
                end = Math.max(end, missing.get(next++).end());
            }
            end = Math.min(end, start + mostBytes - bytes);
            bytes += end - start;
            // More connections end sooner, which is worth their requests only if somebody waits.
            long perCall = isAwaited
                    ? Math.min(MOST_BYTES_PER_CALL, Math.max(2L * source.mergeGap(), (end - start) / CALLS_PER_WAIT))
                    : MOST_BYTES_PER_CALL;
            long calls = (end - start + perCall - 1) / perCall;
            for (long call = 0; call < calls; call++) {
                plan(start + (end - start) * call / calls, start + (end - start) * (call + 1) / calls);
            }
        }
        unstarted.removeIf(FutureTask::isDone);
        if (!isAwaited || unstarted.size() > 1) {
            unstarted.forEach(CALLS::execute);
            unstarted.clear();
        }
        return bytes;
    }

    public boolean isClosed() {
        return closed;
    }

    @Override
    public synchronized void close() {
        closed = true;
        source.ahead.remove(this);
        // An interrupt could close a stream that other queries share.
        blocks.forEach(block -> block.bytes.cancel(false));
        blocks.clear();
        unstarted.clear();
    }

    @Nullable
    Block blockAt(long position) {
        for (Block block : blocks) {
            if (block.start <= position && position < block.end) {
                return block;
            }
        }
        return null;
    }

    private void plan(long start, long end) {
        FutureTask<byte[]> call = new FutureTask<>(() -> {
            byte[] bytes = new byte[(int) (end - start)];
            source.call(start, bytes, 0, bytes.length);
            return bytes;
        });
        blocks.add(new Block(start, end, call));
        unstarted.add(call);
    }
}
