package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table that is made or replaced. */
public record TableDestination(
        BiFunction<Schema, TableOptions, StaffaWriter> opener, TableOptions options, String place)
        implements Destination {
    /** What to do with a table that is already there. */
    public enum Mode {
        CREATE,
        OVERWRITE,
        APPEND,
        UPSERT
    }

    /** What a table that is already there holds. */
    public record Existing(Schema schema, TableOptions options) {}

    /** Checks what lies at the target. The key matters only to an upsert. */
    public static Destination of(Location target, Mode mode, List<String> key, TableOptions options) {
        WriterOptions resources = WriterOptions.defaults()
                .threads(options.layout().threads())
                .memoryBudget(options.layout().memoryBudget())
                .spillFolder(options.layout().spillFolder());
        String name = target.name();
        refuseOtherThings(target);
        TableEditor editor = TableEditor.at(target.storage(), name, resources);
        if (mode == Mode.OVERWRITE) {
            return new TableDestination(editor::replace, options, "to the table " + name);
        }
        if (mode == Mode.UPSERT && !target.isTable()) {
            throw new StaffaException(
                    "There is no table " + name + " to upsert into. Import without Importer.upsert to make it");
        }
        Existing table = mode == Mode.UPSERT ? read(target) : readIfCommitted(target);
        if (table == null) {
            return new TableDestination(editor::create, options, "to the new table " + name);
        }
        if (mode == Mode.CREATE) {
            throw new StaffaException(
                    "The table " + name
                            + " already exists. Give Importer.append or Importer.upsert to add to it, or Importer.overwrite to replace it");
        }
        return new ExistingTable(target, editor, table.schema, mode == Mode.UPSERT ? key : null);
    }

    @Override
    public StaffaWriter start(Schema schema, UnaryOperator<WriterOptions> withMetadata, LongConsumer rowsWritten) {
        return opener.apply(schema, options.layout(withMetadata.apply(options.layout())));
    }

    @Override
    public String report(String rows) {
        return "Wrote " + rows + " " + place;
    }

    private static void refuseOtherThings(Location target) {
        if (target.stat().isPresent() && !target.isTable()) {
            boolean folder = target.isFolder();
            if (!folder || !target.storage().list(target.name()).stream().allMatch(Storage.Entry::isHidden)) {
                throw new StaffaException(target.name() + (folder ? " is a folder that is not a table" : " is a file")
                        + ", so it is neither replaced by a table nor added to. Choose another name");
            }
        }
        target.requireOutsideTables();
    }

    public static @Nullable Existing readIfCommitted(Location target) {
        try {
            return target.isTable() ? read(target) : null;
        } catch (StaffaException e) {
            // A failed first write leaves a log with no commit. Creating a table refuses every other kind of log.
            return null;
        }
    }

    private static Existing read(Location target) {
        try (Table table = target.openTable()) {
            return new Existing(table.schema(), table.snapshot().orElseThrow().options());
        }
    }
}
