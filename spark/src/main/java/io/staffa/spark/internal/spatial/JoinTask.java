package io.staffa.spark.internal.spatial;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.spark.internal.types.RowBatcher;
import io.staffa.spark.internal.types.VectorView;
import io.staffa.table.JoinSide;
import io.staffa.table.Table;
import io.staffa.table.distributed.PinnedTable;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;

/** One task of a join, in an executor. What it opens is closed when the task ends, however that is. */
final class JoinTask {
    private final TaskContext task = TaskContext.get();

    SideColumns.Bound open(Storage storage, SideColumns columns, List<String> encodedSplits) {
        SplitReader reader = SplitReader.open(storage, Schema.parse(columns.schema()));
        atEnd(reader::close);
        return columns.bind(
                JoinSide.of(reader, encodedSplits.stream().map(Split::decode).toList()), reader.schema());
    }

    SideColumns.Bound open(Storage storage, SideColumns columns, String location, long version) {
        return bind(columns, PinnedTable.open(storage, location, version));
    }

    /** Keeps Spark's rows in a file among the executor's own, as a join takes tables. */
    SideColumns.Bound spill(SideColumns columns, Iterator<InternalRow> rows) throws IOException {
        WriterOptions resources = ExecutorStorage.taskResources();
        Path folder = Files.createTempDirectory(resources.spillFolder(), "staffa-join-");
        atEnd(() -> Utils.deleteRecursively(folder.toFile()));
        Path file = folder.resolve("left.staffa");
        Schema schema = Schema.parse(columns.schema());
        try (StaffaWriter writer = StaffaWriter.create(file, schema, resources)) {
            new RowBatcher(columns.scanned(), schema).forEachBatch(rows, batch -> {
                task.killTaskIfInterrupted();
                writer.write(batch);
            });
            writer.commit();
        }
        return bind(columns, Table.open(file));
    }

    private SideColumns.Bound bind(SideColumns columns, Table table) {
        atEnd(table::close);
        return columns.bind(JoinSide.of(table), table.schema());
    }

    /** Streams the pairs. Each is valid until the next is asked for. */
    Iterator<InternalRow> join(JoinRule rule, SideColumns.Bound left, SideColumns.Bound right) {
        Result result = rule.join(left.side(), right.side())
                .memoryBudget(ExecutorStorage.taskMemory())
                .execute();
        atEnd(result::close);
        return new Iterator<>() {
            private Iterator<InternalRow> pending = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!pending.hasNext()) {
                    task.killTaskIfInterrupted();
                    Batch pairs = result.nextBatch();
                    if (pairs == null) {
                        return false;
                    }
                    pending = view(pairs, left, right).rowIterator();
                }
                return true;
            }

            @Override
            public InternalRow next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return pending.next();
            }
        };
    }

    private static ColumnarBatch view(Batch pairs, SideColumns.Bound left, SideColumns.Bound right) {
        var distances = VectorView.of(pairs.column(pairs.schema().size() - 1), DataTypes.DoubleType);
        return new ColumnarBatch(
                Stream.concat(
                                Stream.concat(
                                        left.view(pairs, 0),
                                        right.view(pairs, left.selected().size())),
                                Stream.of(distances))
                        .toArray(ColumnVector[]::new),
                pairs.rowCount());
    }

    /** Spark runs these last first, and all of them even if one fails. */
    private void atEnd(Runnable action) {
        task.addTaskCompletionListener((TaskCompletionListener) ended -> action.run());
    }
}
