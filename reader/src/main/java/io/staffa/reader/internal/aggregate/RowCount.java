package io.staffa.reader.internal.aggregate;

import io.staffa.format.internal.file.Workspace;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the matching rows. Setting up groups would take as long as a selective count itself. */
final class RowCount {
    private RowCount() {}

    static long of(Execution execution) {
        Supplier<@Nullable Long> blocklets = execution.perBlocklet(RowCount::ofBlocklet);
        long total = 0;
        for (Long rows = blocklets.get(); rows != null; rows = blocklets.get()) {
            total += rows;
        }
        return total;
    }

    private static long ofBlocklet(Scanner scanner) {
        Workspace workspace = scanner.workspace();
        if (scanner.matchesWholeBlocklet()) {
            scanner.countBlockletFromMetadata();
            return workspace.file().blocklet(workspace.blocklet()).rows();
        }
        long rows = 0;
        while (scanner.nextMatchesInBlocklet()) {
            rows += workspace.selection().count();
            scanner.countZoneFromMetadata();
        }
        return rows;
    }
}
