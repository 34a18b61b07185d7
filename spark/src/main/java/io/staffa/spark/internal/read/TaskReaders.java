package io.staffa.spark.internal.read;

import io.staffa.format.internal.wire.FilterCodec;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.hadoop.internal.input.Piece;
import io.staffa.spark.internal.ExecutorStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Makes each task's reader, in an executor. */
record TaskReaders(Broadcast<ExecutorStorage> storage, Request request) implements PartitionReaderFactory {
    @Override
    public boolean supportColumnarReads(InputPartition partition) {
        return true;
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
        throw new UnsupportedOperationException("Staffa gives only batches");
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
        ScanTask task = (ScanTask) partition;
        try {
            List<FileRange> ranges =
                    Piece.decode(task.pieces()).stream().map(Piece::range).toList();
            Filter filter = Filter.and(FilterCodec.decode(request.filter()), FilterCodec.decode(task.runtimeFilter()));
            Schema schema = Schema.parse(request.schema());
            TableParts parts = new TableParts(storage.value().storage(), schema);
            PushedAggregates aggregates = request.aggregates();
            return new TaskReader(
                    task,
                    parts,
                    filter,
                    aggregates == null
                            ? List.of(new RowAnswers(request, schema, ranges))
                            : passesOf(aggregates, schema, ranges, parts));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Answers> passesOf(
            PushedAggregates pushed, Schema schema, List<FileRange> ranges, TableParts parts) {
        long terms = pushed.calls().stream().filter(call -> call.term() != null).count();
        List<Answers> passes = new ArrayList<>();
        if (terms > 0) {
            passes.add(new TermAnswers(pushed, schema, ranges));
        }
        if (terms == 0 || terms < pushed.calls().size()) {
            passes.add(new GroupAnswers(pushed, schema, ranges, parts));
        }
        return passes;
    }
}
