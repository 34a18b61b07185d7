package io.staffa.hive.internal;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.reader.Result;
import io.staffa.reader.internal.FileReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;

/** The rows of a byte range that Hive may want, as vectors in the table's order and types. */
public final class SplitScan {
    private final int[] projected;
    private final List<Function<Batch, TableVector>> columns = new ArrayList<>();
    private final TableVector[] vectors;
    private final FileReader reader;
    private final Result result;
    private long rowsRead;

    /** Opens the split's file, and starts the scan with the job's projection and filter. */
    public SplitScan(JobConf job, FileSplit split) throws IOException {
        String location = split.getPath().toString();
        TableColumns table = TableColumns.of(job, split.getPath());
        int width = table.names().size();
        vectors = new TableVector[width];
        List<Integer> ids = ColumnProjectionUtils.getReadColumnIDs(job);
        boolean all = ColumnProjectionUtils.isReadAllColumns(job);
        // On MapReduce one scan serves all tables over a folder, and the ids of one mean nothing in another.
        List<String> wanted = List.of(ColumnProjectionUtils.getReadColumnNames(job));
        projected = IntStream.range(0, width)
                .filter(id ->
                        all || ids.contains(id) || wanted.contains(table.names().get(id)))
                .toArray();
        reader = FileReader.open(new HadoopStorage(job), location);
        try {
            Schema file = split instanceof MemberSplit member ? member.schema() : reader.schema();
            Projection projection = new Projection(location, file, new UsedFields(job));
            for (int id : projected) {
                columns.add(projection.add(
                        List.of(table.names().get(id)), table.types().get(id)));
            }
            Filter filter = new Pushdown(table, file).of(job);
            long end = split.getStart() + split.getLength();
            result = split instanceof MemberSplit member
                    ? FileResult.of(reader, member.range(), file, projection.names(), filter)
                    : reader.scan(split.getStart(), end)
                            .select(projection.names())
                            .filter(filter)
                            .execute();
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** Moves to the next rows and returns their number, which is 0 at the end. */
    int advance() {
        Batch batch = result.nextBatch();
        if (batch == null) {
            return 0;
        }
        for (int i = 0; i < projected.length; i++) {
            vectors[projected[i]] = columns.get(i).apply(batch);
        }
        rowsRead += batch.rowCount();
        return batch.rowCount();
    }

    int width() {
        return vectors.length;
    }

    int[] projected() {
        return projected;
    }

    TableVector vector(int id) {
        return vectors[id];
    }

    long rowsRead() {
        return rowsRead;
    }

    float progress() {
        return (float) rowsRead / Math.max(1, reader.rowCount());
    }

    void close() {
        try (reader) {
            result.close();
        }
    }
}
