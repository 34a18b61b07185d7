package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.value.Widening;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How a table's columns come from one file: stored there, perhaps narrower, or the same in every row. */
public final class FileColumns {
    private final Schema table;
    private final Schema file;
    /** One row of the table: the partition values, and NULL elsewhere. */
    private final Batch constants;

    public FileColumns(Schema table, Schema file, StoredFile source) {
        this.table = table;
        this.file = file;
        this.constants = new Batch(table);
        for (int column = 0; column < table.size(); column++) {
            Field field = table.field(column);
            constants.column(column).append(source.partition().get(field.name()));
            if (isStored(field.name()) && file.positionOf(field.name()) >= file.size()) {
                throw new StaffaException("\"" + field.name() + "\" is a column of the table, but a struct field in "
                        + source.location() + ". Rename one");
            }
            if (isStored(field.name())
                    && !Widening.widens(file.field(field.name()).type(), field.type())) {
                throw new StaffaException("Column \"" + field.name() + "\" is "
                        + file.field(field.name()).type() + " in " + source.location() + ", which does not widen to "
                        + field.type());
            }
        }
    }

    /** Returns how the table's columns come from rows that are being added to it. */
    public static FileColumns ofNewRows(Schema table, Schema rows) {
        return new FileColumns(table, rows, new StoredFile("the new rows", 0, Map.of()));
    }

    Field storedField(String column) {
        return file.field(column);
    }

    Schema table() {
        return table;
    }

    Batch constants() {
        return constants;
    }

    boolean isStored(String column) {
        return file.contains(column);
    }

    /** Returns whether a stored column is of another kind in the table, as when an integer became a decimal. */
    boolean changesKind(String column) {
        return file.field(column).type().kind() != table.field(column).type().kind();
    }

    /** Returns whether a DOUBLE column is FLOAT in this file. */
    boolean isWidenedFloat(String column) {
        return file.field(column).type().kind() == TypeKind.FLOAT
                && table.field(column).type().kind() == TypeKind.DOUBLE;
    }

    /** Returns the wanted columns that the file stores, each once. */
    List<String> stored(List<String> wanted) {
        return wanted.stream()
                .filter(this::isStored)
                .map(name -> file.field(name).name())
                .distinct()
                .toList();
    }

    /** Returns the columns to read for some wanted ones. With none stored, one is still needed to count rows by. */
    public List<String> toRead(List<String> wanted) {
        List<String> stored = stored(wanted);
        return stored.isEmpty() ? List.of(Schemas.cheapColumn(file)) : stored;
    }

    /** Returns the wanted columns, in the table's types, for rows that were read from the file. */
    public List<ColumnVector> convert(Batch rows, List<String> wanted) {
        return convertFields(rows, wanted.stream().map(table::field).toList());
    }

    /** As {@link #convert(Batch, List)}, where the wanted structs may lack fields. */
    public List<ColumnVector> convert(Batch rows, Schema wanted) {
        return convertFields(rows, wanted.fields());
    }

    private List<ColumnVector> convertFields(Batch rows, List<Field> wanted) {
        List<ColumnVector> vectors = new ArrayList<>();
        for (Field field : wanted) {
            String name = field.name();
            DataType type = field.type();
            if (isStored(name)) {
                vectors.add(Widening.widen(rows.column(file.field(name).name()), type));
            } else {
                ColumnVector repeated = ColumnVector.of(type);
                repeated.appendRows(
                        Widening.widen(constants.column(name), type), new int[rows.rowCount()], 0, rows.rowCount());
                vectors.add(repeated);
            }
        }
        return vectors;
    }
}
