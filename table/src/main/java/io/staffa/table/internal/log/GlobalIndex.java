package io.staffa.table.internal.log;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.value.Widening;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The files' column bounds, in the table's types, under a level that covers many files at a time. Thread-safe. */
final class GlobalIndex {
    private static final int FILES_PER_BLOCK = 64;

    private record Levels(Statistics files, Statistics blocks) {}

    private final Manifest manifest;
    private final Schema schema;
    private final Map<Integer, Levels> columns = new ConcurrentHashMap<>();

    GlobalIndex(Manifest manifest, Schema schema) {
        this.manifest = manifest;
        this.schema = schema;
    }

    /** Returns the positions of the files that pass a cheaper test, and whose bounds do not rule a filter out. */
    IntStream withinBounds(Filter filter, IntPredicate cheaper) {
        Condition condition = Binder.bind(filter, schema).condition();
        IntStream.Builder found = IntStream.builder();
        for (int first = 0; first < manifest.fileCount(); first += FILES_PER_BLOCK) {
            Condition residual = condition.residual(column -> levels(column).blocks, first / FILES_PER_BLOCK);
            for (int file = first;
                    !residual.isFalse() && file < Math.min(manifest.fileCount(), first + FILES_PER_BLOCK);
                    file++) {
                if (cheaper.test(file) && !residual.residual(this::byFile, file).isFalse()) {
                    found.add(file);
                }
            }
        }
        return found.build();
    }

    Statistics byFile(int column) {
        return levels(column).files;
    }

    private Levels levels(int column) {
        return columns.computeIfAbsent(column, key -> {
            Field field = schema.field(column);
            DataType type = ManifestColumns.boundType(field.type());
            LongVector stored = (LongVector) part(field, "nulls", DataType.BIGINT);
            ColumnVector mins = part(field, "min", type);
            ColumnVector maxes = part(field, "max", type);
            LongVector nulls = new LongVector(DataType.BIGINT);
            for (int file = 0; file < stored.size(); file++) {
                manifest.check(mins.isNull(file) || !maxes.isNull(file), "a file has a lower bound but no upper");
                // A file that lacks the column has NULLs, and how many does not matter.
                nulls.appendLong(stored.isNull(file) ? 1 : stored.longAt(file));
            }
            Statistics files = Statistics.enclosing(mins, maxes, nulls);
            return new Levels(files, files.coarsened(FILES_PER_BLOCK));
        });
    }

    private ColumnVector part(Field field, String name, DataType type) {
        int position = manifest.file().schema().find(List.of("bounds", field.name(), name));
        if (position >= 0) {
            return Widening.widen(manifest.column(position), type);
        }
        return Widening.nulls(type, manifest.fileCount());
    }
}
