package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.importing.conversion.Conversion;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.text.Cell;
import io.staffa.convert.internal.importing.text.CellParser;
import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes points of two columns of the input. */
final class PointColumn {
    final Field field;

    private final PointOption option;
    private final int longitude;
    private final int latitude;
    private final CellParser numbers = CellParser.plain(Field.of("coordinate", DataType.DOUBLE));
    private final LongVector parsed = (LongVector) ColumnVector.of(DataType.DOUBLE);

    PointColumn(PointOption option, Schema input, DeclaredColumns declared) {
        this.option = option;
        field = Objects.requireNonNullElse(declared.find(option.name()), Field.of(option.name(), DataType.GEOMETRY));
        if (input.find(List.of(option.name())) >= 0) {
            throw new StaffaException("there is a column \"" + option.name() + "\" already. Choose another name");
        }
        if (field.type().kind() != TypeKind.GEOMETRY) {
            throw new StaffaException("\"" + option.name() + "\" is declared " + field.type() + ", and not GEOMETRY");
        }
        longitude = coordinate(option.longitude(), input);
        latitude = coordinate(option.latitude(), input);
    }

    /** Adds a row's point, which is NULL if both coordinates are. */
    void append(Batch batch, int row, GeometryVector points) {
        Double x = number(batch.column(longitude), row);
        Double y = number(batch.column(latitude), row);
        if (x != null && y != null) {
            points.appendPoint(x, y);
        } else if (x == null && y == null) {
            Conversion.appendNull(field.nullable(), points);
        } else {
            throw new StaffaException("\"" + (x == null ? option.longitude() : option.latitude())
                    + "\" is empty, but the other coordinate is " + (x == null ? y : x) + ". Give both or neither");
        }
    }

    /** Text is taken too: a column with no values is text, and so is one whose stray word must be named. */
    private static int coordinate(String name, Schema input) {
        int position = input.positionOf(name);
        DataType type = input.field(position).type();
        if (!type.kind().isNumeric() && type.kind() != TypeKind.STRING) {
            throw new StaffaException("\"" + name + "\" is " + type + ", and not a number");
        }
        return position;
    }

    private @Nullable Double number(ColumnVector column, int row) {
        Object value = column.value(row);
        if (value instanceof String text) {
            parsed.clear();
            numbers.append(Cell.of(text), parsed);
            value = parsed.value(0);
        }
        return value instanceof Number number ? number.doubleValue() : null;
    }
}
