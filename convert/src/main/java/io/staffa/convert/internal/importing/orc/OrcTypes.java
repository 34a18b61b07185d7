package io.staffa.convert.internal.importing.orc;

import io.staffa.convert.internal.importing.columnar.ColumnPath;
import io.staffa.convert.internal.importing.columnar.Meaning;
import io.staffa.convert.internal.importing.source.ColumnNames;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.locationtech.jts.geom.Geometry;

/**
 * The Staffa type of each ORC type. An ORC timestamp has nanoseconds and any year, and no Staffa type has both, so
 * it is in microseconds unless some file has finer values at the same place.
 */
final class OrcTypes {
    private static final int NANOS_PER_MICRO = 1000;

    private final Set<List<String>> placesWithNanoseconds = new HashSet<>();
    private final DeclaredColumns declared;

    OrcTypes(DeclaredColumns declared) {
        this.declared = declared;
    }

    /** Reads the columns of a file that hold timestamps. */
    void findNanoseconds(OrcInput input) {
        boolean[] included = new boolean[input.type.getMaximumId() + 1];
        for (int id = 0; id < included.length; id++) {
            TypeDescription type = input.type.findSubtype(id);
            if (isTimestamp(type)) {
                for (; type != null; type = type.getParent()) {
                    // The library reads a map's keys and values together.
                    boolean whole = type.getCategory() == TypeDescription.Category.MAP;
                    Arrays.fill(included, type.getId(), (whole ? type.getMaximumId() : type.getId()) + 1, true);
                }
            }
        }
        if (included[0]) {
            input.read(included, batch -> {
                for (int i = 0; i < batch.cols.length; i++) {
                    look(input.columns().get(i), batch.cols[i], batch.size, included);
                }
            });
        }
    }

    DataType of(TypeDescription type, ColumnPath path, int depth) {
        Schemas.requireDepth(depth);
        // Spark stores the types that ORC lacks as integers, and names them here.
        String sparkType = Objects.requireNonNullElse(type.getAttributeValue("spark.sql.catalyst.type"), "");
        Meaning meaning = Meaning.ofSparkType(sparkType);
        if (meaning != null) {
            meaning.requireDeclared(path.typeIn(declared));
        }
        if (type.getCategory() == TypeDescription.Category.LONG) {
            if (meaning != null && meaning.isDuration()) {
                return meaning.seconds();
            }
            if (sparkType.equals("timestamp_ntz")) {
                return DataType.TIMESTAMP;
            }
        }
        List<TypeDescription> children = type.getChildren();
        return switch (type.getCategory()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case BYTE -> DataType.TINYINT;
            case SHORT -> DataType.SMALLINT;
            case INT -> DataType.INT;
            case LONG -> DataType.BIGINT;
            case FLOAT -> DataType.FLOAT;
            case DOUBLE -> DataType.DOUBLE;
            case DECIMAL -> DataType.decimal(type.getPrecision(), type.getScale());
            case STRING, VARCHAR, CHAR -> DataType.STRING;
            case BINARY, Geometry, Geography -> DataType.BINARY;
            case DATE -> DataType.DATE;
            case TIMESTAMP -> DataType.timestamp(digits(type));
            case TIMESTAMP_INSTANT -> DataType.timestampTz(digits(type));
            case LIST -> DataType.array(of(children.get(0), path.element(), depth + 1));
            case MAP ->
                DataType.map(
                        of(children.get(0), path.element().field("key"), depth + 1),
                        of(children.get(1), path.element().field("value"), depth + 1));
            case STRUCT ->
                DataType.struct(Schema.of(IntStream.range(0, children.size())
                        .mapToObj(i -> {
                            String name =
                                    ColumnNames.orNumbered(type.getFieldNames().get(i), i);
                            return Field.of(name, of(children.get(i), path.field(name), depth + 1));
                        })
                        .toList()));
            case UNION ->
                throw new StaffaException("Staffa has no union type. Save the column as a struct, or leave it out");
        };
    }

    private int digits(TypeDescription type) {
        return placesWithNanoseconds.contains(place(type)) ? 9 : 6;
    }

    private void look(TypeDescription type, ColumnVector vector, int rows, boolean[] included) {
        if (!included[type.getId()]) {
            return;
        }
        List<TypeDescription> children = type.getChildren();
        if (vector instanceof TimestampColumnVector times) {
            for (int row = 0; row < rows; row++) {
                if (!OrcVectors.isNull(times, row) && times.nanos[OrcVectors.slot(times, row)] % NANOS_PER_MICRO != 0) {
                    placesWithNanoseconds.add(place(type));
                    return;
                }
            }
        } else if (vector instanceof StructColumnVector struct) {
            for (int i = 0; i < children.size(); i++) {
                look(children.get(i), struct.fields[i], rows, included);
            }
        } else if (vector instanceof ListColumnVector list) {
            look(children.get(0), list.child, list.childCount, included);
        } else if (vector instanceof MapColumnVector map) {
            look(children.get(0), map.keys, map.childCount, included);
            look(children.get(1), map.values, map.childCount, included);
        }
    }

    private static boolean isTimestamp(TypeDescription type) {
        return type.getCategory() == TypeDescription.Category.TIMESTAMP
                || type.getCategory() == TypeDescription.Category.TIMESTAMP_INSTANT;
    }

    /** Returns the names on the way up from a type, which, unlike its id, are the same in every file. */
    private static List<String> place(TypeDescription type) {
        List<String> names = new ArrayList<>();
        for (TypeDescription child = type; child.getParent() != null; child = child.getParent()) {
            TypeDescription parent = child.getParent();
            int position = parent.getChildren().stream()
                    .map(TypeDescription::getId)
                    .toList()
                    .indexOf(child.getId());
            names.add(
                    parent.getCategory() == TypeDescription.Category.STRUCT
                            ? parent.getFieldNames().get(position).toLowerCase(Locale.ROOT)
                            : String.valueOf(position));
        }
        return names;
    }
}
