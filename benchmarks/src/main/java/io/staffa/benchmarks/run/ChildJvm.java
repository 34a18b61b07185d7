package io.staffa.benchmarks.run;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JVM in which one contender reads. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Runs a class in a JVM with this one's options and some more, and waits for it to succeed. */
    public static void run(String contender, List<String> options, Class<?> main, List<String> arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        int exitCode = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        if (exitCode != 0) {
            throw new IOException("The JVM of " + contender + " failed, with exit code " + exitCode);
        }
    }

    /**
     * Allocates as much as the young generation holds. Otherwise a contender that allocates would pay for the first
     * touch of each memory page in its first workload, which can outlast the warm-up.
     */
    public static void touchYoungGeneration() {
        long youngBytes = Runtime.getRuntime().totalMemory() / 3;
        long allocated = 0;
        while (allocated < youngBytes) {
            allocated += ByteBuffer.allocate(1 << 18).capacity();
        }
    }
}
