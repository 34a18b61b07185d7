package io.staffa.convert.internal.importing.columnar;

import io.staffa.convert.internal.importing.conversion.Conversion;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.StaffaException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies one column of one file into its final type, and names the place of a value that is refused. */
final class ColumnCopier {
    private final String source;
    /** The position in the file, or -1 if the file lacks the column. */
    private final int column;

    private final Field target;
    private final ColumnVector decoded;
    /** The file's type, with the target's for the parts that have none. */
    private final DataType typed;

    private final @Nullable Conversion conversion;
    private long rowsCopied;

    ColumnCopier(ColumnarFile file, UntypedColumns untyped, Field target) {
        this.source = file.name();
        this.column = file.schema().find(List.of(target.name()));
        this.target = target;
        DataType type = column < 0 ? target.type() : file.schema().field(column).type();
        this.decoded = ColumnVector.of(type);
        this.typed = untyped.typedAs(target.name(), type, target.type());
        try {
            this.conversion = type.equals(target.type()) ? null : new Conversion(typed, target);
        } catch (StaffaException e) {
            throw Messages.at(source, target.name(), e);
        }
    }

    void copy(Chunk chunk, int from, int count, ColumnVector out) {
        try {
            append(chunk, from, count, out);
        } catch (Damage.Failure e) {
            throw e;
        } catch (StaffaException e) {
            throw locate(chunk, from, count, e);
        }
        rowsCopied += count;
    }

    private void append(Chunk chunk, int from, int count, ColumnVector out) {
        int start = out.size();
        if (column < 0) {
            for (int row = 0; row < count; row++) {
                out.appendNull();
            }
        } else if (conversion == null) {
            chunk.append(column, from, count, out);
        } else {
            decoded.clear();
            chunk.append(column, from, count, decoded);
            ColumnVector values = UntypedColumns.retyped(decoded, typed);
            for (int row = 0; row < count; row++) {
                conversion.append(values, row, out);
            }
        }
        ValueChecks.check(target, out, start);
    }

    /** Goes over the rows again one by one, which spares the loops from keeping count. */
    private StaffaException locate(Chunk chunk, int from, int count, StaffaException failure) {
        for (int i = 0; i < count; i++) {
            try {
                append(chunk, from + i, 1, ColumnVector.of(target.type()));
            } catch (StaffaException e) {
                return Messages.at(source + ", row " + (rowsCopied + i + 1), target.name(), e);
            }
        }
        return Messages.at(source, target.name(), failure);
    }
}
