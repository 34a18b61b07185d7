package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.file.Workspace;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The matching rows in file order: a zone at a time, or a blocklet at a time from other threads. */
public final class RowStream implements Operator {
    private static final long MOST_BYTES_PER_BLOCKLET = 32 << 20;

    private final Projection projection;
    private final long limit;
    private final long memoryBudget;
    private boolean started;
    private @Nullable Supplier<@Nullable BlockletMatches> blocklets;
    private @Nullable BlockletMatches current;

    public RowStream(Projection projection, long limit, long memoryBudget) {
        this.projection = projection;
        this.limit = limit;
        this.memoryBudget = memoryBudget;
    }

    /** Hands each zone's matches to the consumer on the thread that found them, and returns how many rows. */
    public static long forEachBatch(Execution execution, Projection projection, Consumer<Batch> consumer) {
        Supplier<@Nullable Long> counts = execution.perBlocklet(scanner -> {
            long rows = 0;
            while (scanner.nextMatchesInBlocklet()) {
                rows += scanner.workspace().selection().count();
                consumer.accept(scanner.read(projection));
            }
            return rows;
        });
        long total = 0;
        for (Long rows = counts.get(); rows != null; rows = counts.get()) {
            total += rows;
        }
        return total;
    }

    @Override
    public Schema schema() {
        return projection.schema();
    }

    @Override
    public @Nullable Batch next(Execution execution) {
        if (!started) {
            started = true;
            start(execution);
        }
        if (blocklets == null) {
            Scanner scanner = execution.scanner();
            return scanner.nextMatches() ? scanner.read(projection) : null;
        }
        Batch rows = current == null ? null : current.next(execution.workspace());
        while (rows == null && (current = blocklets.get()) != null) {
            rows = current.next(execution.workspace());
        }
        return rows;
    }

    private void start(Execution execution) {
        Workspace workspace = execution.workspace();
        if (execution.blockletsInRange() > 0) {
            workspace.file().prefetch(projection.columns(), workspace.decoder());
        }
        execution.stopsAfter(limit);
        execution.limitThreads(memoryBudget);
        // The first few rows of a file are at hand, and threads would only read past them.
        if (execution.isParallel() && !(execution.condition().isTrue() && limit < Long.MAX_VALUE)) {
            // Half is left for vectors' spare capacity.
            long mostBytes = Math.min(MOST_BYTES_PER_BLOCKLET, memoryBudget / 2 / execution.blockletsHeld());
            blocklets = execution.perBlocklet(scanner -> new BlockletMatches(scanner, projection, limit, mostBytes));
        }
    }
}
