package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.key.KeyPrefixes;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.query.LimitedResult;
import io.staffa.reader.internal.query.Query;
import io.staffa.reader.internal.query.QueryScan;
import java.util.Iterator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan across files: each answers as much as it can, and the answers are joined or merged. */
final class TableScan extends QueryScan {
    private final CatalogTable table;

    TableScan(CatalogTable table, Query query) {
        super(table.schema(), query);
        this.table = table;
    }

    @Override
    public Scan keyPrefix(@Nullable Object... values) {
        return filter(KeyPrefixes.filter(table.sortKey(), values, "The table"));
    }

    @Override
    protected Scan with(Query changed) {
        return new TableScan(table, changed);
    }

    @Override
    protected ScanStats runUnordered(Consumer<Batch> consumer) {
        Schema columns = query.columns();
        LongAdder rows = new LongAdder();
        try (FileWalk files = new FileWalk(table, query)) {
            while (files.next()) {
                FileFilter filter = files.filter();
                files.record(files.scan().select(filter.toRead(columns)).forEachBatch(stored -> {
                    Batch kept = filter.keep(stored);
                    if (kept.rowCount() > 0) {
                        rows.add(kept.rowCount());
                        consumer.accept(new Batch(columns, filter.columns().convert(kept, columns)));
                    }
                }));
            }
            return files.stats(rows.sum());
        }
    }

    @Override
    protected Result run() {
        FileWalk files = new FileWalk(table, query);
        if (query.isAggregated()) {
            TableAggregation aggregation = new TableAggregation(schema, query);
            return result(aggregation.schema(), files, once(() -> aggregation.run(files)));
        }
        Schema columns = query.columns();
        Nearness nearness = query.nearness();
        if (nearness != null) {
            TableNearest nearest = new TableNearest(schema, query, nearness);
            return result(columns, files, once(() -> nearest.run(files, table.catalog())));
        }
        if (files.follows(query.order())) {
            return result(columns, files, () -> files.nextRows(columns));
        }
        TableOrdering ordering = new TableOrdering(schema, query);
        return result(columns, files, once(() -> ordering.run(files)));
    }

    private Result result(Schema columns, FileWalk files, Supplier<@Nullable Batch> batches) {
        return new LimitedResult(columns, new Running(files, batches), query.limit());
    }

    /** Computes all the rows when the first are asked for. */
    private static Supplier<@Nullable Batch> once(Supplier<Batch> all) {
        Iterator<Batch> only = Stream.generate(all).limit(1).iterator();
        return () -> only.hasNext() ? only.next() : null;
    }

    private record Running(FileWalk files, Supplier<@Nullable Batch> batches) implements LimitedResult.Source {
        @Override
        public @Nullable Batch next() {
            return batches.get();
        }

        @Override
        public ScanStats stats(long rowsReturned) {
            return files.stats(rowsReturned);
        }

        @Override
        public void close() {
            files.close();
        }
    }
}
