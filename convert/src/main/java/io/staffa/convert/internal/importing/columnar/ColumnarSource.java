package io.staffa.convert.internal.importing.columnar;

import io.staffa.convert.internal.importing.conversion.CommonSchema;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Gap;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.internal.value.InputColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Files whose columns match by name. One chunk of one file is in memory at a time. */
public abstract class ColumnarSource implements RowSource {
    /** How many rows are decoded between looks at the batch's size. */
    private static final int STEP_ROWS = 256;

    private final List<? extends ColumnarFile> files;
    private final Schema schema;

    protected ColumnarSource(List<? extends ColumnarFile> files, DeclaredColumns declared) {
        this.files = files;
        schema = CommonSchema.of(files.stream().map(ColumnarSource::columns).toList(), declared);
    }

    @Override
    public final Schema schema() {
        return schema;
    }

    @Override
    public final Stream<Gap> gaps() {
        return files.stream()
                .filter(file -> file.rowCount() > 0)
                .flatMap(file -> CommonSchema.gaps(columns(file), schema));
    }

    @Override
    public final long rowCount() {
        return files.stream().mapToLong(ColumnarFile::rowCount).sum();
    }

    @Override
    public List<Long> rowCounts() {
        return files.stream().map(ColumnarFile::rowCount).toList();
    }

    @Override
    public final Map<String, String> systems() {
        Map<String, String> systems = new HashMap<>();
        files.forEach(file -> systems.putAll(file.systems()));
        return systems;
    }

    @Override
    public final void read(Consumer<Batch> sink) {
        Batch batch = new Batch(schema);
        for (ColumnarFile file : files) {
            List<ColumnCopier> columns = schema.fields().stream()
                    .map(field -> new ColumnCopier(file, field))
                    .toList();
            file.read(chunk -> {
                for (int from = 0; from < chunk.rowCount(); ) {
                    int count = Math.min(Math.min(STEP_ROWS, BATCH_ROWS - batch.rowCount()), chunk.rowCount() - from);
                    for (int column = 0; column < columns.size(); column++) {
                        columns.get(column).copy(chunk, from, count, batch.column(column));
                    }
                    from += count;
                    if (batch.rowCount() == BATCH_ROWS || batch.sizeInBytes() >= BATCH_BYTES) {
                        sink.accept(batch);
                        batch.clear();
                    }
                }
            });
        }
        if (batch.rowCount() > 0) {
            sink.accept(batch);
        }
    }

    private static List<InputColumn> columns(ColumnarFile file) {
        return InputColumn.allOf(file.path().toString(), file.schema()).stream()
                .map(column -> file.isAlwaysNull(column.field().name())
                        ? new NullColumn(column.source(), column.field())
                        : column)
                .toList();
    }

    private record NullColumn(String source, Field field) implements InputColumn {
        @Override
        public List<InputColumn> children() {
            return List.of();
        }

        @Override
        public boolean isAlwaysNull() {
            return true;
        }
    }
}
