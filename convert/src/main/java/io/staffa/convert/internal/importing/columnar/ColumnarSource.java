package io.staffa.convert.internal.importing.columnar;

import io.staffa.convert.internal.importing.conversion.CommonSchema;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Gap;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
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
    public final UntypedColumns untyped() {
        return CommonSchema.untyped(files.stream().map(ColumnarSource::columns));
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
            UntypedColumns untyped = file.untyped();
            List<ColumnCopier> columns = schema.fields().stream()
                    .map(field -> new ColumnCopier(file, untyped, field))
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
        return Column.allOf(file.name(), file.schema(), file.untyped());
    }

    /** @param untyped those among the column and the others beside it */
    private record Column(String source, Field field, UntypedColumns untyped) implements InputColumn {
        static List<InputColumn> allOf(String source, Schema schema, UntypedColumns untyped) {
            return schema.fields().stream()
                    .<InputColumn>map(field -> new Column(source, field, untyped))
                    .toList();
        }

        @Override
        public List<InputColumn> children() {
            return switch (type().kind()) {
                case STRUCT -> allOf(source, type().fields(), untyped.inside(field.name()));
                case ARRAY -> List.of(new Column(source, Field.of(field.name(), type().elementType()), untyped));
                case MAP -> List.of(new Entry(this));
                default -> List.of();
            };
        }

        @Override
        public boolean isAlwaysNull() {
            return type().kind() == TypeKind.STRING && untyped.has(field.name());
        }
    }

    /** A map's element, whose value has the map's own path. */
    private record Entry(Column map) implements InputColumn {
        @Override
        public String source() {
            return map.source;
        }

        @Override
        public Field field() {
            return Field.of("element", map.type().elementType());
        }

        @Override
        public List<InputColumn> children() {
            return List.of(
                    new Column(map.source, Field.required("key", map.type().keyType()), UntypedColumns.NONE),
                    new Column(map.source, Field.of(map.field.name(), map.type().valueType()), map.untyped));
        }

        @Override
        public boolean isAlwaysNull() {
            return false;
        }
    }
}
