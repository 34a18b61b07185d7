package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command whose argument is one file, table or folder. */
abstract class FileCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "PATH", description = "A Staffa file, table or folder, as a path or a URI.")
    String path = "";

    @Mixin
    VersionOptions version = new VersionOptions();

    @Override
    public Integer call() throws IOException {
        Location location = Locations.of(path);
        version.requireTable(location);
        run(location, spec.commandLine().getOut());
        return ExitCode.OK;
    }

    abstract void run(Location location, PrintWriter out) throws IOException;
}
