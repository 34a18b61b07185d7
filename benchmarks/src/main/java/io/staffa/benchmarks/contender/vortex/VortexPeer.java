package io.staffa.benchmarks.contender.vortex;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.data.StringColumn;
import io.staffa.benchmarks.workload.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Vortex with its default encodings; the Java API offers no others. */
public record VortexPeer(String name, Decimals decimals) implements Contender {
    /** The name of the contender with the table's own types, and the start of every other's. */
    public static final String NAME = "vortex";

    /** How decimals are typed. */
    public enum Decimals {
        /** As DECIMAL(15,2), which reaches Java widened to 128 bits. */
        TYPED,
        /** As hundredths in 64-bit integers, which loses the type but scans faster. */
        LONGS
    }

    /** Returns whether the library ships native code for this platform. */
    public static boolean isSupported() {
        return Set.of("Linux amd64", "Linux aarch64", "Mac OS X aarch64")
                .contains(System.getProperty("os.name") + " " + System.getProperty("os.arch"));
    }

    @Override
    public boolean isJavaPeer() {
        return false;
    }

    @Override
    public FileRecipe file() {
        return new FileRecipe(name, "vortex", this::write);
    }

    @Override
    public Session open(Path file) {
        return new VortexSession(VortexFiles.open(file), decimals);
    }

    private void write(LineItems data, Path file) throws IOException {
        VortexFiles.write(
                file,
                Column.ALL.stream().map(this::field).toList(),
                data.rowCount(),
                (position, vector, first, count) -> fill(data, Column.ALL.get(position), vector, first, count));
    }

    private void fill(LineItems data, Column column, FieldVector vector, int first, int count) {
        long[] numbers = data.numbers(column);
        StringColumn strings = data.strings(column);
        Column.Type type = storedType(column);
        for (int i = 0, row = first; i < count; i++, row++) {
            switch (type) {
                case INT64 -> ((BigIntVector) vector).set(i, numbers[row]);
                case INT32 -> ((IntVector) vector).set(i, (int) numbers[row]);
                case DECIMAL -> ((DecimalVector) vector).set(i, numbers[row]);
                case DATE -> ((DateDayVector) vector).set(i, (int) numbers[row]);
                case STRING ->
                    ((VarCharVector) vector).setSafe(i, strings.bytes(), strings.start(row), strings.length(row));
            }
        }
    }

    private Column.Type storedType(Column column) {
        return column.type() == Column.Type.DECIMAL && decimals == Decimals.LONGS ? Column.Type.INT64 : column.type();
    }

    private Field field(Column column) {
        ArrowType type = switch (storedType(column)) {
            case INT64 -> new ArrowType.Int(Long.SIZE, true);
            case INT32 -> new ArrowType.Int(Integer.SIZE, true);
            case DECIMAL -> new ArrowType.Decimal(15, 2, 128);
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case STRING -> ArrowType.Utf8.INSTANCE;
        };
        return Field.notNullable(column.columnName(), type);
    }
}
