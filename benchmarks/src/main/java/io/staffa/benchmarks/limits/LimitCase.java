package io.staffa.benchmarks.limits;

import java.io.IOException;
import java.nio.file.Path;

/** A file or table that is written with default options, read back, and compared with what plain loops give. */
interface LimitCase {
    String key();

    String description();

    void write(Path path) throws IOException;

    void check(Path path) throws IOException;

    static void require(boolean agrees, String what) {
        if (!agrees) {
            throw new IllegalStateException("Wrong answer: " + what);
        }
    }

    static int scaled(int count, double scale) {
        return Math.toIntExact(Math.max(4, Math.round(count * scale)));
    }

    /** Returns 64 well-mixed bits, which are different for each number. */
    static long mix(long number) {
        long bits = (number ^ (number >>> 31)) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 29)) * 0xBF58476D1CE4E5B9L;
        return bits ^ (bits >>> 32);
    }
}
