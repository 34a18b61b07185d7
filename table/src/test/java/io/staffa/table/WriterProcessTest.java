package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.storage.Storage;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes write to one table on local disk, and are killed or race. */
class WriterProcessTest {
    private static final int ROUNDS = 12;

    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    private IdTable table;

    /** Waits for its input to end, then changes a table, and prints each id once its change has returned. */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            IdTable table = new IdTable(Storage.local(), arguments[0]);
            long first = Long.parseLong(arguments[2]);
            System.out.println("ready");
            System.in.transferTo(System.out);
            for (long id = first; id < first + Long.parseLong(arguments[3]); id++) {
                long current = id;
                if (arguments[1].equals("delete")) {
                    untilNoConflict(() -> table.delete(current));
                } else {
                    table.append(id);
                }
                System.out.println(id);
                if (arguments[1].equals("compact")) {
                    untilNoConflict(() -> table.editor().compact());
                    table.vacuum();
                }
            }
        }

        private static void untilNoConflict(Runnable change) {
            try {
                change.run();
            } catch (CommitConflictException e) {
                untilNoConflict(change);
            }
        }
    }

    @BeforeEach
    void create() {
        table = new IdTable(Storage.local(), folder.toString());
        IdTable.write(
                table.editor().create(IdTable.SCHEMA, IdTable.SORTED),
                LongStream.range(0, ROUNDS).toArray());
    }

    @AfterEach
    void stop() {
        started.forEach(Process::destroyForcibly);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aKilledWriterLeavesTheOldTableOrTheNew(int seed) throws Exception {
        Random random = new Random(seed);
        Process child = start("compact", ROUNDS, 1_000_000);
        child.getOutputStream().close();
        BufferedReader printed = child.inputReader();
        for (int i = 0; i <= seed; i++) {
            assertThat(printed.readLine()).isEqualTo(Integer.toString(ROUNDS + i));
        }
        Thread.sleep(random.nextInt(150));
        // Unlike the process's own method, its handle's leaves the output open.
        child.toHandle().destroyForcibly();
        assertThat(child.waitFor()).isNotZero();
        long returned = ROUNDS + seed + 1 + printed.lines().count();
        List<Long> ids = table.verifiedIds();
        assertThat(ids).isIn(range(0, returned), range(0, returned + 1));
        table.assertVacuumsClean();
        assertThat(table.verifiedIds()).isEqualTo(ids);
    }

    @Test
    void racingAppendsAllLand() throws Exception {
        race(start("append", ROUNDS, ROUNDS), start("append", 2 * ROUNDS, ROUNDS));
        assertThat(table.verifiedIds()).isEqualTo(range(0, 3 * ROUNDS));
    }

    @Test
    void deletesThatRaceCompactionsStayDeleted() throws Exception {
        race(start("delete", 0, ROUNDS), start("compact", ROUNDS, ROUNDS));
        assertThat(table.verifiedIds()).isEqualTo(range(ROUNDS, 2 * ROUNDS));
    }

    private static List<Long> range(long first, long end) {
        return LongStream.range(first, end).boxed().toList();
    }

    private static void race(Process one, Process other) throws Exception {
        one.getOutputStream().close();
        other.getOutputStream().close();
        assertThat(List.of(one.waitFor(), other.waitFor())).containsExactly(0, 0);
    }

    private Process start(String work, int first, int count) throws IOException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        folder.toString(),
                        work,
                        Integer.toString(first),
                        Integer.toString(count))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        started.add(child);
        assertThat(child.inputReader().readLine()).isEqualTo("ready");
        return child;
    }
}
