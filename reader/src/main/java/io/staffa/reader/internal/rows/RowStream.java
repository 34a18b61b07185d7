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
    private final Projection projection;
    private final long limit;
    private final long memoryBudget;
    private @Nullable Supplier<@Nullable Batch> batches;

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
        if (batches == null) {
            batches = start(execution);
        }
        Batch rows = batches.get();
        while (rows != null && rows.rowCount() == 0) {
            rows = batches.get();
        }
        return rows;
    }

    private Supplier<@Nullable Batch> start(Execution execution) {
        Workspace workspace = execution.workspace();
        if (execution.blockletsInRange() > 0) {
            workspace.file().prefetch(projection.columns(), workspace.decoder());
        }
        // The first few rows of a file are at hand, and threads would only read past them.
        if (execution.isParallel() && !(execution.condition().isTrue() && limit < Long.MAX_VALUE)) {
            execution.limitThreads(memoryBudget);
            if (execution.isParallel()) {
                return execution.perBlocklet(this::copyMatches);
            }
        }
        Scanner scanner = execution.scanner();
        return () -> scanner.nextMatches() ? scanner.read(projection) : null;
    }

    private Batch copyMatches(Scanner scanner) {
        Batch rows = new Batch(projection.schema());
        while (rows.rowCount() < limit && scanner.nextMatchesInBlocklet()) {
            rows.appendRange(
                    scanner.read(projection), 0, scanner.workspace().selection().count());
        }
        return rows;
    }
}
