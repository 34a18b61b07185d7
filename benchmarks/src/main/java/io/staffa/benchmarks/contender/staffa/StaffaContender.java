package io.staffa.benchmarks.contender.staffa;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.data.StringColumn;
import io.staffa.benchmarks.workload.Session;
import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;

/** Staffa through its public API, on a file written with the given options. */
public record StaffaContender(String name, WriterOptions options) implements Contender {
    /** The name of the contender whose file has only a sort key. */
    public static final String DEFAULT_NAME = "staffa";

    private static final int BATCH_ROWS = 4096;

    /** Returns the default options, with the table's key as the sort key, on one thread. */
    public static WriterOptions sortedByKey() {
        return WriterOptions.defaults().sortBy("l_orderkey, l_linenumber").threads(1);
    }

    @Override
    public boolean isJavaPeer() {
        return false;
    }

    @Override
    public FileRecipe file() {
        return new FileRecipe(name, "staffa", this::write);
    }

    @Override
    public Session open(Path file) {
        return new StaffaSession(StaffaReader.open(file));
    }

    private void write(LineItems data, Path file) {
        Schema schema =
                Schema.of(Column.ALL.stream().map(StaffaContender::field).toList());
        Batch batch = new Batch(schema);
        try (StaffaWriter writer = StaffaWriter.create(file, schema, options)) {
            for (int first = 0; first < data.rowCount(); first += BATCH_ROWS) {
                fill(batch, data, first, Math.min(BATCH_ROWS, data.rowCount() - first));
                writer.write(batch);
            }
            writer.commit();
        }
    }

    private static void fill(Batch batch, LineItems data, int first, int count) {
        batch.clear();
        for (Column column : Column.ALL) {
            if (column.isString()) {
                borrow(batch.bytes(column.position()), data.strings(column), first, count);
            } else {
                batch.longs(column.position()).appendLongs(data.numbers(column), first, count);
            }
        }
    }

    private static void borrow(BytesVector vector, StringColumn strings, int first, int count) {
        vector.borrow(strings.bytes(), count);
        int[] starts = vector.starts();
        int[] lengths = vector.lengths();
        for (int i = 0; i < count; i++) {
            starts[i] = strings.start(first + i);
            lengths[i] = strings.length(first + i);
        }
    }

    private static Field field(Column column) {
        DataType type = switch (column.type()) {
            case INT64 -> DataType.BIGINT;
            case INT32 -> DataType.INT;
            case DECIMAL -> DataType.decimal(15, 2);
            case DATE -> DataType.DATE;
            case STRING -> DataType.STRING;
        };
        return Field.required(column.columnName(), type);
    }
}
