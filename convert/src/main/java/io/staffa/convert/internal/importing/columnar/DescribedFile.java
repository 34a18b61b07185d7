package io.staffa.convert.internal.importing.columnar;

import io.staffa.convert.internal.importing.columnar.PandasMetadata.RangeIndex;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file as its metadata describes it: with shapes in place of what stores them, and with a pandas index last. */
public final class DescribedFile implements ColumnarFile {
    private final ColumnarFile stored;
    private final Map<Integer, ShapeColumn> shapes = new HashMap<>();
    private final @Nullable RangeIndex index;
    private final GeoMetadata geo;
    private final Schema schema;

    /** Takes a description for each position that has one. */
    public DescribedFile(
            ColumnarFile stored,
            GeoMetadata geo,
            Map<Integer, ShapeColumn> described,
            @Nullable RangeIndex index,
            DeclaredColumns declared) {
        this.stored = stored;
        this.geo = geo;
        this.index = index;
        List<Field> fields = new ArrayList<>(stored.schema().fields());
        described.forEach((position, description) -> {
            Field field = fields.get(position);
            ShapeColumn column =
                    description.over(field.type(), ColumnPath.of(field.name()).typeIn(declared));
            if (column != null) {
                shapes.put(position, column);
                fields.set(position, new Field(field.name(), column.type(), field.nullable()));
            }
        });
        if (index != null) {
            fields.add(index.field());
        }
        schema = Schema.of(fields);
    }

    @Override
    public String name() {
        return stored.name();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public UntypedColumns untyped() {
        return stored.untyped();
    }

    @Override
    public Map<String, String> systems() {
        return geo.definitions();
    }

    @Override
    public long rowCount() {
        return stored.rowCount();
    }

    @Override
    public void read(Consumer<Chunk> sink) {
        long[] rowsRead = {0};
        stored.read(chunk -> {
            sink.accept(new Rows(chunk, rowsRead[0]));
            rowsRead[0] += chunk.rowCount();
        });
    }

    private final class Rows implements Chunk {
        private final Chunk chunk;
        private final long firstRow;

        Rows(Chunk chunk, long firstRow) {
            this.chunk = chunk;
            this.firstRow = firstRow;
        }

        @Override
        public int rowCount() {
            return chunk.rowCount();
        }

        @Override
        public void append(int column, int from, int count, ColumnVector out) {
            ShapeColumn shape = shapes.get(column);
            if (shape != null) {
                ColumnVector values =
                        ColumnVector.of(stored.schema().field(column).type());
                chunk.append(column, from, count, values);
                for (int row = 0; row < count; row++) {
                    shape.append(values, row, (GeometryVector) out);
                }
            } else if (index != null && column == stored.schema().size()) {
                for (int row = from; row < from + count; row++) {
                    ((LongVector) out).appendLong(index.at(firstRow + row));
                }
            } else {
                chunk.append(column, from, count, out);
            }
        }
    }
}
