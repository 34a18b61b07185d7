package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.importing.source.RowSource;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The file or table that an import writes, checked before any input is read. */
public interface Destination {
    /** Returns the columns that it already has, if rows are added to them. */
    default @Nullable Schema columns() {
        return null;
    }

    /** Starts writing rows with these columns. A table that is added to keeps its own metadata. */
    StaffaWriter start(Schema schema, UnaryOperator<WriterOptions> withMetadata, LongConsumer rowsWritten);

    /** Refuses rows whose absent values it cannot take for NULL. */
    default void checkGaps(RowSource source, DeclaredColumns declared) {}

    /** Says how the rows' columns differed from those that it had. */
    default List<String> notes(Schema rows) {
        return List.of();
    }

    /** Says what was done with the rows, which are given in words. */
    String report(String rows);
}
