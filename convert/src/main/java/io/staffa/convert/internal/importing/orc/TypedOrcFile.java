package io.staffa.convert.internal.importing.orc;

import io.staffa.convert.internal.importing.columnar.Chunk;
import io.staffa.convert.internal.importing.columnar.ColumnPath;
import io.staffa.convert.internal.importing.columnar.ColumnarFile;
import io.staffa.convert.internal.importing.columnar.DayCount;
import io.staffa.convert.internal.importing.columnar.DescribedFile;
import io.staffa.convert.internal.importing.columnar.GeoMetadata;
import io.staffa.convert.internal.importing.columnar.ShapeColumn;
import io.staffa.convert.internal.importing.source.ColumnNames;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;

/** An ORC file whose columns have their names and types. */
final class TypedOrcFile implements ColumnarFile {
    private final OrcInput input;
    private final Schema schema;

    TypedOrcFile(OrcInput input, OrcTypes types, DeclaredColumns declared) {
        this.input = input;
        List<String> names = input.names();
        Schema given = declared.schema();
        // Hive matches such columns to its table's by position, and a table may have gained columns since.
        if (isUnnamed(names)
                && given != null
                && given.size() >= names.size()
                && names.stream().noneMatch(given::contains)) {
            names = given.names();
        }
        List<Field> fields = new ArrayList<>();
        for (TypeDescription column : input.columns()) {
            String name = ColumnNames.orNumbered(names.get(fields.size()), fields.size());
            try {
                fields.add(Field.of(name, types.of(column, ColumnPath.of(name), 0)));
            } catch (StaffaException e) {
                throw Messages.at(input.path.toString(), name, e);
            }
        }
        schema = ColumnNames.schemaOf(input.path, fields);
    }

    /** Returns the file with shapes in place of the bytes of its geometry and geography columns. */
    ColumnarFile described(DeclaredColumns declared) {
        GeoMetadata geo = new GeoMetadata(input.path, Map.of());
        Map<Integer, ShapeColumn> shapes = new HashMap<>();
        for (int position = 0; position < schema.size(); position++) {
            TypeDescription column = input.columns().get(position);
            boolean curved = column.getCategory() == TypeDescription.Category.Geography;
            if (curved || column.getCategory() == TypeDescription.Category.Geometry) {
                shapes.put(position, geo.typed(column.getCrs(), curved, null));
            }
        }
        return new DescribedFile(this, geo, shapes, null, declared);
    }

    /** Returns whether these are the names that Hive wrote before version 2. */
    static boolean isUnnamed(List<String> names) {
        return IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("_col" + i));
    }

    @Override
    public String name() {
        return input.path.toString();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return input.rowCount;
    }

    @Override
    public void read(Consumer<Chunk> sink) {
        OrcVectors vectors = new OrcVectors(input.julian ? DayCount.JULIAN_BEFORE_1582 : DayCount.GREGORIAN);
        input.read(
                null,
                batch -> sink.accept(new Chunk() {
                    @Override
                    public int rowCount() {
                        return batch.size;
                    }

                    @Override
                    public void append(int column, int from, int count, ColumnVector out) {
                        input.damage.guard(() -> vectors.append(batch.cols[column], from, count, out));
                    }
                }));
    }
}
