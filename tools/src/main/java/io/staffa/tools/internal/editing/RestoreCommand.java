package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.table.TableEditor;
import io.staffa.table.Version;
import io.staffa.tools.internal.output.Figures;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code staffa restore}. */
@Command(name = "restore", description = "Bring back an earlier version of a table, as a new commit.")
public final class RestoreCommand extends EditCommand {
    @Option(names = "--version", required = true, paramLabel = "N", description = "One that staffa history lists.")
    long version;

    @Override
    String edit(Location location, TableEditor editor) {
        Version restored = editor.restore(version);
        return "Restored version " + version + " of " + path + " as version " + restored.number() + ", which has "
                + Figures.count(restored.rows(), "row");
    }
}
