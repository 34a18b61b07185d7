package io.staffa.tools.fuzz;

import com.sun.management.ThreadMXBean;
import io.staffa.format.Limits;
import io.staffa.testdata.Dice;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** What Jazzer calls, and the checks that every target shares. */
public final class Fuzzer {
    static final List<String> TARGETS = List.of("file", "table", "sql", "job-filter", "declaration", "like", "shape");

    // Inputs are a few kilobytes, which can rightly hold one value of the greatest size, and a query may copy it.
    private static final long MOST_ALLOCATED = 2L * Limits.MAX_VALUE_BYTES;
    private static final int STARTING_INPUTS = 200;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private static Target fuzzed;

    private Fuzzer() {}

    /** Takes the target's name and its corpus folder, which it fills with starting inputs. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        fuzzed = target(arguments[0]);
        Dice dice = new Dice(0);
        for (int i = 0; i < STARTING_INPUTS; i++) {
            Files.write(Path.of(arguments[1], "start-" + i), fuzzed.draw(dice));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        check(fuzzed, input);
    }

    static Target target(String name) {
        return switch (name) {
            case "file" -> new FileTarget();
            case "table" -> new TableTarget();
            case "sql" -> TextTargets.sql();
            case "job-filter" -> TextTargets.jobFilter();
            case "declaration" -> TextTargets.declaration();
            case "like" -> TextTargets.like();
            case "shape" -> TextTargets.shape();
            default -> throw new IllegalArgumentException("The targets are " + TARGETS + ", not " + name);
        };
    }

    /** Returns whether the input was answered. One that fails is saved, to be kept as a test. */
    static boolean check(Target target, byte[] input) throws IOException {
        try {
            return inProportion(() -> target.accepts(input));
        } catch (Exception | AssertionError | VirtualMachineError e) {
            Path place = Files.createDirectories(Path.of("target", "fuzz", "findings"))
                    .resolve(Integer.toHexString(Arrays.hashCode(input)));
            target.save(input, place);
            throw new AssertionError("The input is saved as " + place.toAbsolutePath(), e);
        }
    }

    static boolean inProportion(Callable<Boolean> parser) throws Exception {
        long allocated = 0;
        // The first try may have paid for loading classes.
        for (int tries = 0; tries < 2; tries++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            boolean answered = parser.call();
            allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
            if (allocated <= MOST_ALLOCATED) {
                return answered;
            }
        }
        throw new AssertionError("The input took " + (allocated >> 20) + " MiB of memory");
    }
}
