package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.table.TableEditor;
import io.staffa.tools.internal.Retention;
import io.staffa.tools.internal.output.Figures;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code staffa vacuum}. */
@Command(name = "vacuum", description = "Remove the files that a table no longer needs.")
public final class VacuumCommand extends EditCommand {
    @Option(
            names = "--retain",
            paramLabel = "TIME",
            converter = Retention.class,
            description = "Keep the versions that were the newest within this time, as in 0s, 30m, 24h or 7d."
                    + " By default, the table's own retention.")
    @Nullable
    Duration retain;

    @Override
    String edit(Location location, TableEditor editor) {
        Duration kept = retain == null ? retentionOf(location) : retain;
        TableEditor.Removed removed = editor.vacuum(kept);
        return "Removed " + Figures.count(removed.files(), "file") + " (" + Figures.size(removed.bytes()) + ") from "
                + path + ", and kept what was in use within the last " + Retention.text(kept);
    }
}
