package io.staffa.benchmarks.limits;

import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.Locale;

/** Grouping or ordering by a column whose values all differ, and come in no order. */
record DistinctKeys(Work work, Layout layout, int rows) implements LimitCase {
    private static final int BATCH_ROWS = 8192;

    enum Work {
        GROUP,
        ORDER
    }

    @Override
    public String key() {
        return work.name().toLowerCase(Locale.ROOT) + "-" + layout.name();
    }

    @Override
    public String description() {
        return work + " BY " + rows + " distinct numbers, in a " + layout.name();
    }

    @Override
    public void write(Path path) {
        Batch batch = new Batch(Schema.parse("number BIGINT NOT NULL, id BIGINT NOT NULL"));
        try (StaffaWriter writer =
                layout.create(path, batch.schema(), WriterOptions.defaults().sortBy("id"))) {
            for (int id = 0; id < rows; id++) {
                batch.longs(0).appendLong(LimitCase.mix(id));
                batch.longs(1).appendLong(id);
                if (batch.rowCount() == BATCH_ROWS || id == rows - 1) {
                    writer.write(batch);
                    batch.clear();
                }
            }
            writer.commit();
        }
    }

    /** Either query must give every number once, in ascending order, beside its id. */
    @Override
    public void check(Path path) {
        long count = 0;
        long previous = 0;
        try (Layout.Opened opened = layout.open(path);
                Result result = query(opened.scans().get()).execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                for (int row = 0; row < batch.rowCount(); row++, count++) {
                    long number = batch.longs(0).longAt(row);
                    LimitCase.require(count == 0 || number > previous, "the order");
                    LimitCase.require(number == LimitCase.mix(batch.longs(1).longAt(row)), "a number's id");
                    previous = number;
                }
            }
        }
        LimitCase.require(count == rows, "the number of rows");
    }

    private Scan query(Scan all) {
        return work == Work.GROUP ? all.groupBy("number").aggregate(Aggregate.max("id")) : all.orderBy("number");
    }
}
