package io.staffa.benchmarks.real;

import dev.vortex.api.ScanOptions;
import io.staffa.benchmarks.contender.vortex.VortexFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.Field;

/** Vortex as it comes. */
final class VortexFormat implements RealFormat {
    @Override
    public void write(RealTable table, Path file) throws IOException {
        List<Field> fields = table.columns().stream().map(VortexFormat::field).toList();
        VortexFiles.write(file, fields, table.rowCount(), (column, vector, first, count) -> {
            for (int i = 0; i < count; i++) {
                Object value = table.columns().get(column).values().get(first + i);
                if (value instanceof Long number) {
                    if (vector instanceof TimeStampVector times) {
                        times.set(i, number);
                    } else {
                        ((BigIntVector) vector).set(i, number);
                    }
                } else if (value instanceof Double number) {
                    ((Float8Vector) vector).set(i, number);
                } else if (value instanceof String text) {
                    ((VarCharVector) vector).setSafe(i, text.getBytes(StandardCharsets.UTF_8));
                }
            }
        });
    }

    @Override
    public void read(Path file, RealTable table) throws IOException {
        VortexFiles.scan(
                VortexFiles.open(file), ScanOptions.builder().ordered(true).build(), batch -> {
                    for (RealColumn column : table.columns()) {
                        FieldVector vector = batch.getVector(column.name());
                        for (int row = 0; row < batch.getRowCount(); row++) {
                            column.values().add(vector.isNull(row) ? null : value(column.type(), vector, row));
                        }
                    }
                });
    }

    private static Object value(RealColumn.Type type, FieldVector vector, int row) {
        return switch (type) {
            case TIMESTAMP -> ((TimeStampVector) vector).get(row);
            case STRING -> vector.getObject(row).toString();
            case BIGINT, DOUBLE -> vector.getObject(row);
        };
    }

    private static Field field(RealColumn column) {
        MinorType type = switch (column.type()) {
            case BIGINT -> MinorType.BIGINT;
            case DOUBLE -> MinorType.FLOAT8;
            case TIMESTAMP -> MinorType.TIMESTAMPMICRO;
            case STRING -> MinorType.VARCHAR;
        };
        return column.isNullable()
                ? Field.nullable(column.name(), type.getType())
                : Field.notNullable(column.name(), type.getType());
    }
}
