package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One library in one configuration. */
public interface Contender {
    /** Returns its name in options and reports, which starts with its format's or engine's. */
    String name();

    /** Returns whether it is one of the Java libraries whose best figure Staffa's is set against. */
    boolean isJavaPeer();

    /** Returns the file that it reads in most workloads, which other contenders may read too. */
    FileRecipe file();

    Session open(Path file) throws Exception;

    /** Returns how it gets its figure in a row of the report, if it has one there. */
    default Optional<Trial> trial(Workload row) {
        return Trial.ofPeer(row, file());
    }

    /** Opens the file with its reads counted, if they can be. Such a session is never timed. */
    default Optional<CountedSession> openCounted(Path file) throws Exception {
        return Optional.empty();
    }

    /** Returns the options that its JVM gets besides everyone's. */
    default List<String> jvmOptions() {
        return List.of();
    }
}
