package io.staffa.tools.internal.command;

import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command whose argument is one file. */
abstract class FileCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "PATH", description = "A Staffa file.")
    String path = "";

    @Override
    public Integer call() throws IOException {
        try (StaffaReader reader = StaffaReader.open(Storage.local(), path)) {
            run(reader, spec.commandLine().getOut());
        }
        return ExitCode.OK;
    }

    abstract void run(StaffaReader reader, PrintWriter out) throws IOException;
}
