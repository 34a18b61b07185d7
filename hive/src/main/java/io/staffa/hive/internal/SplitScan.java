package io.staffa.hive.internal;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The rows of a byte range that Hive may want, as vectors in the table's order and types. */
public final class SplitScan {
    private final String location;
    private final TableColumns table;
    private final int[] projected;
    private final @Nullable ColumnVector[] vectors;
    private final StaffaReader reader;
    private final Result result;
    private long rowsRead;

    /** Opens the split's file, and starts the scan with the job's projection and filter. */
    public SplitScan(JobConf job, FileSplit split) throws IOException {
        location = split.getPath().toString();
        table = TableColumns.of(job, split.getPath());
        int width = table.names().size();
        vectors = new ColumnVector[width];
        List<Integer> ids = ColumnProjectionUtils.getReadColumnIDs(job);
        boolean all = ColumnProjectionUtils.isReadAllColumns(job);
        // On MapReduce one scan serves all tables over a folder, and the ids of one mean nothing in another.
        List<String> wanted = List.of(ColumnProjectionUtils.getReadColumnNames(job));
        projected = IntStream.range(0, width)
                .filter(id ->
                        all || ids.contains(id) || wanted.contains(table.names().get(id)))
                .toArray();
        reader = StaffaReader.open(new HadoopStorage(job), location);
        try {
            Schema file = reader.schema();
            List<String> names = Arrays.stream(projected)
                    .mapToObj(table.names()::get)
                    .filter(file::contains)
                    .toList();
            result = reader.scan(split.getStart(), split.getStart() + split.getLength())
                    .select(names.isEmpty() ? List.of(cheapest(file)) : names)
                    .filter(new Pushdown(table, file).of(job))
                    .execute();
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** A scan needs a column even to count rows. */
    private static String cheapest(Schema file) {
        return file.fields().stream()
                .filter(field -> field.type().isLongBacked())
                .findFirst()
                .orElse(file.field(0))
                .name();
    }

    /** Moves to the next rows and returns their number, which is 0 at the end. */
    int advance() {
        Batch batch = result.nextBatch();
        if (batch == null) {
            return 0;
        }
        for (int id : projected) {
            String name = table.names().get(id);
            try {
                vectors[id] = batch.schema().contains(name) ? Conversion.apply(batch.column(name), type(id)) : null;
            } catch (StaffaException e) {
                throw new StaffaException(location + ", column " + name + ": " + e.getMessage(), e);
            }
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

    TypeInfo type(int id) {
        return table.types().get(id);
    }

    /** Returns null for a column that the file lacks. */
    @Nullable
    ColumnVector vector(int id) {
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
