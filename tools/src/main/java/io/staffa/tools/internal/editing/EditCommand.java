package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.importing.ExistingTable;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.tools.internal.OrderlyExit;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.ThreadsOption;
import io.staffa.tools.internal.storage.Locations;
import io.staffa.writer.WriterOptions;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command that makes one change to a table, and says what it did. */
abstract class EditCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "PATH", description = "A table, as a path or a URI.")
    String path = "";

    @Mixin
    ThreadsOption threads = new ThreadsOption();

    @Override
    public Integer call() {
        WriterOptions resources = WriterOptions.defaults().threads(threads.count());
        Location table = Locations.of(path);
        if (!table.isTable()) {
            throw new StaffaException(whyNotATable(table));
        }
        TableEditor editor = TableEditor.at(table.storage(), path, resources);
        OrderlyExit.during(() -> spec.commandLine().getErr().println(TerminalText.escape(edit(table, editor))));
        return ExitCode.OK;
    }

    /** Makes the change, and returns it in words. */
    abstract String edit(Location table, TableEditor editor);

    /** Returns how long a table keeps its old versions. One that has no commit yet has the default. */
    static Duration retentionOf(Location location) {
        ExistingTable table = ExistingTable.at(location, null);
        return table == null
                ? TableOptions.DEFAULT_RETENTION
                : table.snapshot().options().retention().orElseThrow();
    }

    void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }

    private String whyNotATable(Location location) {
        if (location.stat().isEmpty()) {
            return "There is no table " + path;
        }
        return location.enclosingTable()
                .map(table -> path + " is part of the table " + table.name() + ". Name that instead")
                .orElse(path + (location.isFolder() ? " is a plain folder" : " is one file") + ", and " + spec.name()
                        + " changes only tables. To make one, import into a name that does not end in .staffa");
    }
}
