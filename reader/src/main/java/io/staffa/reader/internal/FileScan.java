package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.key.KeyPrefixes;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.aggregate.Aggregation;
import io.staffa.reader.internal.query.LimitedResult;
import io.staffa.reader.internal.query.Query;
import io.staffa.reader.internal.query.QueryScan;
import io.staffa.reader.internal.rows.OrderedRows;
import io.staffa.reader.internal.rows.RowStream;
import io.staffa.reader.internal.scan.BlockletRange;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.WorkspacePool;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A scan of one file, and the choice of what answers it. */
final class FileScan extends QueryScan {
    private final WorkspacePool pool;
    private final BlockletRange range;

    FileScan(WorkspacePool pool, Query query, BlockletRange range) {
        super(pool.file().schema(), query);
        this.pool = pool;
        this.range = range;
    }

    @Override
    public Scan keyPrefix(@Nullable Object... values) {
        return filter(KeyPrefixes.filter(
                pool.file().footer().sortKey().describe(schema),
                values,
                pool.file().source().location()));
    }

    @Override
    protected Scan with(Query changed) {
        return new FileScan(pool, changed, range);
    }

    @Override
    protected ScanStats runUnordered(Consumer<Batch> consumer) {
        try (Execution execution = start()) {
            long count = RowStream.forEachBatch(execution, query.projection(), rows -> {
                pool.file().source().confirmUnchanged();
                CallbackFailure.call(() -> consumer.accept(rows));
            });
            pool.file().source().confirmUnchanged();
            return execution.stats(count);
        } catch (RuntimeException e) {
            throw CallbackFailure.unwrap(e, pool.file());
        }
    }

    @Override
    protected Result run() {
        Operator operator = query.isAggregated() ? new Aggregation(schema, query) : rowOperator();
        return new LimitedResult(operator.schema(), new Running(pool, start(), operator), query.limit());
    }

    private Execution start() {
        return new Execution(pool, Binder.bind(query.filter(), schema), range, query.plan(), query.threads());
    }

    private Operator rowOperator() {
        Nearness nearness = query.nearness();
        if (nearness != null) {
            return OrderedRows.byDistance(query.projection(), nearness, query.limit(), query.memoryBudget());
        }
        RowOrder order = RowOrder.bind(query.order(), schema);
        return pool.file().footer().sortKey().startsWith(order)
                ? new RowStream(query.projection(), query.limit(), query.memoryBudget())
                : OrderedRows.byColumns(query.projection(), schema, order, query.limit(), query.memoryBudget());
    }

    private record Running(WorkspacePool pool, Execution execution, Operator operator) implements LimitedResult.Source {
        @Override
        public @Nullable Batch next() {
            try {
                pool.checkOpen();
                Batch rows = operator.next(execution);
                pool.file().source().confirmUnchanged();
                return rows;
            } catch (RuntimeException e) {
                throw pool.file().source().contradiction(e);
            }
        }

        @Override
        public ScanStats stats(long rowsReturned) {
            return execution.stats(rowsReturned);
        }

        @Override
        public void close() {
            execution.close();
        }
    }
}
