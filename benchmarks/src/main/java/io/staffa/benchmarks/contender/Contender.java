package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.workload.Session;
import java.nio.file.Path;

/** One library in one configuration. */
public interface Contender {
    /** Returns its name in options and reports, which starts with its format's or engine's. */
    String name();

    /** Returns whether it is one of the Java libraries whose best figure Staffa's is set against. */
    boolean isJavaPeer();

    /** Returns the file that it reads, which other contenders may read too. */
    FileRecipe file();

    Session open(Path file) throws Exception;
}
