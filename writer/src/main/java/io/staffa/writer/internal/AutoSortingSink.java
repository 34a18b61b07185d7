package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.sort.LongInterner;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.SpillFile;
import io.staffa.format.internal.spill.SpillFolder;
import io.staffa.format.storage.OutputFile;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds all the rows in a temporary file while it counts distinct values, then sorts by the columns with few. */
final class AutoSortingSink implements RowSink {
    private static final int MOST_KEY_COLUMNS = 8;
    private static final int MOST_DISTINCT = 8192;
    private static final int DISTINCT_IN_ALL = 1 << 21;

    private final FilePlan plan;
    private final Function<FilePlan, RowSink> newSink;
    private final SpillFile staged;
    private final List<LongInterner> hashes;
    private final int mostDistinct;
    private long rowCount;
    private @Nullable RowSink sorted;

    AutoSortingSink(FilePlan plan, Function<FilePlan, RowSink> newSink, SpillFolder spills) {
        this.plan = plan;
        this.newSink = newSink;
        this.staged = spills.newFile(plan.schema(), Long.MAX_VALUE);
        this.hashes = Stream.generate(LongInterner::new)
                .limit(plan.schema().positionCount())
                .toList();
        this.mostDistinct =
                Math.min(MOST_DISTINCT, DISTINCT_IN_ALL / plan.schema().positionCount());
    }

    @Override
    public void add(Batch rows) {
        staged.add(rows);
        rowCount += rows.rowCount();
        for (int column = 0; column < hashes.size(); column++) {
            ColumnVector values = rows.column(column);
            LongInterner seen = hashes.get(column);
            for (int row = 0;
                    row < values.size() && !values.type().kind().isNested() && seen.size() <= mostDistinct;
                    row++) {
                seen.intern(values.isNull(row) ? -1 : Hashing.of(values, row));
            }
        }
    }

    @Override
    public OutputFile finish() {
        RowSink sink = newSink.apply(plan.sortedBy(chooseKey()));
        sorted = sink;
        staged.finish();
        staged.read().drainTo(sink::add);
        staged.close();
        return sink.finish();
    }

    private RowOrder chooseKey() {
        int[] columns = IntStream.range(0, hashes.size())
                .filter(column -> hashes.get(column).size() > 1
                        && hashes.get(column).size() <= Math.min(mostDistinct, rowCount / 2))
                .boxed()
                .sorted(Comparator.comparingInt(column -> hashes.get(column).size()))
                .limit(MOST_KEY_COLUMNS)
                .mapToInt(Integer::intValue)
                .toArray();
        return new RowOrder(columns, new boolean[columns.length]);
    }

    @Override
    public void close() {
        try (staged) {
            if (sorted != null) {
                sorted.close();
            }
        }
    }
}
