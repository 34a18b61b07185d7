package io.staffa.tools.internal.importing;

import io.staffa.format.StaffaException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The options of {@code staffa import}. */
@Command(name = "import", description = "Write CSV or Parquet files as one Staffa file.")
public final class ImportCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        throw new StaffaException("This build reads no input format");
    }
}
