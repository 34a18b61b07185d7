package io.staffa.benchmarks.real;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;

/** Staffa with its defaults and a sort key. */
final class StaffaFormat implements RealFormat {
    @Override
    public void write(RealTable table, Path file) {
        Schema schema = Schema.of(table.columns().stream()
                .map(column ->
                        new Field(column.name(), DataType.parse(column.type().name()), column.isNullable()))
                .toList());
        Batch batch = new Batch(schema);
        for (int i = 0; i < table.columns().size(); i++) {
            for (Object value : table.columns().get(i).values()) {
                if (value instanceof Long number) {
                    batch.longs(i).appendLong(number);
                } else {
                    batch.column(i).append(value);
                }
            }
        }
        try (StaffaWriter writer =
                StaffaWriter.create(file, schema, WriterOptions.defaults().sortBy(table.sortKey()))) {
            writer.write(batch);
            writer.commit();
        }
    }

    @Override
    public void read(Path file, RealTable table) {
        try (StaffaReader reader = StaffaReader.open(file);
                Result result = reader.scan().execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                for (int i = 0; i < table.columns().size(); i++) {
                    RealColumn column = table.columns().get(i);
                    for (int row = 0; row < batch.rowCount(); row++) {
                        boolean isMicros = column.type() == RealColumn.Type.TIMESTAMP
                                && !batch.column(i).isNull(row);
                        column.values()
                                .add(
                                        isMicros
                                                ? Long.valueOf(batch.longs(i).longAt(row))
                                                : batch.column(i).value(row));
                    }
                }
            }
        }
    }
}
