package io.staffa.tools.internal;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --threads} option. */
public final class ThreadsOption {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(names = "--threads", paramLabel = "N", description = "The threads to use; one for each core by default.")
    int threads = Runtime.getRuntime().availableProcessors();

    /** Returns the number of threads, and refuses one below 1 as wrong usage. */
    public int count() {
        if (threads < 1) {
            throw new ParameterException(spec.commandLine(), "--threads must be 1 or more, not " + threads);
        }
        return threads;
    }
}
