package io.staffa.tools.internal;

import io.staffa.format.StaffaException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stopped a command into a message and an exit code. */
public final class Failures {
    private static final int MEBIBYTE = 1 << 20;

    private Failures() {}

    /** Prints a failure and returns the exit code. Only a fault in Staffa itself gets a stack trace. */
    public static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof ParameterException usage) {
            print(usage.getMessage(), err);
            UnmatchedArgumentException.printSuggestions(usage, err);
            err.println("See '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return ExitCode.USAGE;
        }
        if (failure instanceof StrictOutput.Failure output) {
            if (output.isClosedPipe()) {
                return ExitCode.OK;
            }
            print("Cannot write the output: " + output.getMessage(), err);
        } else if (isOutOfMemory(failure)) {
            long heap = Runtime.getRuntime().maxMemory() / MEBIBYTE;
            print(
                    "Out of memory with a heap of " + heap + " MiB. Allow more, as in JAVA_OPTS=-Xmx" + 2 * heap + "m",
                    err);
        } else if (isZstdMissing(failure)) {
            print(
                    "Cannot unpack and load the zstd library in " + System.getProperty("java.io.tmpdir")
                            + ", which may be full, read-only or mounted noexec."
                            + " Name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    err);
        } else if (failure instanceof StaffaException) {
            print(failure.getMessage(), err);
        } else if (failure instanceof IOException storage) {
            print(describe(storage), err);
        } else if (failure instanceof UncheckedIOException && failure.getCause() instanceof IOException storage) {
            print(describe(storage), err);
        } else {
            print("This is a fault in Staffa. Please report it, with the command and these lines:", err);
            failure.printStackTrace(err);
        }
        return ExitCode.SOFTWARE;
    }

    /** A worker thread's error arrives wrapped. */
    private static boolean isOutOfMemory(Throwable failure) {
        return failure instanceof OutOfMemoryError || (failure.getCause() != null && isOutOfMemory(failure.getCause()));
    }

    /** The first thread to need the library fails to unpack it, and the others find its classes broken. */
    private static boolean isZstdMissing(Throwable failure) {
        return (failure instanceof LinkageError
                        && String.valueOf(failure.getMessage()).contains("zstd"))
                || (failure.getCause() != null && isZstdMissing(failure.getCause()));
    }

    private static String describe(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        return failure.getMessage() + (failure instanceof NoSuchFileException ? ": no such file or folder" : "");
    }

    private static void print(@Nullable String message, PrintWriter err) {
        err.println("staffa: " + CommandWording.of(String.valueOf(message)));
    }
}
