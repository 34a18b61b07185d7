package io.staffa.reader.internal.scan;

import java.nio.file.Path;

/** What one query may use, besides the cache and the pool of threads that all share. */
public record Resources(int threads, long memoryBudget, Path spillFolder) {
    public static final Resources DEFAULTS =
            new Resources(1, Runtime.getRuntime().maxMemory() / 4, Path.of(System.getProperty("java.io.tmpdir")));
}
