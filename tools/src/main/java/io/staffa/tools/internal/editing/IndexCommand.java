package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.IndexSpec;
import io.staffa.format.StaffaException;
import io.staffa.table.TableEditor;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa index}. */
@Command(name = "index", description = "Add or drop an index of a table, by writing its files again.")
public final class IndexCommand extends EditCommand {
    @Option(
            names = "--add",
            paramLabel = "KIND:COLUMN",
            description = "An index of kind inverted, bloom, hash, treemap, treap, rtree or quadtree, as in hash:a.")
    @Nullable
    String added;

    @Option(names = "--drop", paramLabel = "KIND:COLUMN", description = "An index that the table has.")
    @Nullable
    String dropped;

    @Override
    String edit(Location location, TableEditor editor) {
        if (added != null && dropped == null) {
            editor.addIndex(parse("--add", added));
            return "Added the index " + added + " to " + path;
        }
        if (dropped != null && added == null) {
            editor.dropIndex(parse("--drop", dropped));
            return "Dropped the index " + dropped + " from " + path;
        }
        throw new ParameterException(spec.commandLine(), "Give either --add or --drop");
    }

    private IndexSpec parse(String option, String text) {
        try {
            return IndexSpec.parse(text);
        } catch (StaffaException e) {
            throw new ParameterException(spec.commandLine(), option + ": " + e.getMessage(), e);
        }
    }
}
