package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** However a read or a write ends, it leaves no descriptor, spill file, thread or native memory. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class LeakTest {
    private static final Schema SCHEMA = Schema.parse("id INT, note STRING");
    private static final int ROWS = 3000;

    @TempDir
    Path folder;

    private Path spills;
    private Path root;
    private List<Thread> threadsBefore;

    @BeforeEach
    void create() throws IOException {
        threadsBefore = threads();
        spills = Files.createDirectory(folder.resolve("spills"));
        root = folder.resolve("table");
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults().sortBy("id").blockletRows(300).index("hash:note"))
                .files(3);
        write(editor(Storage.local()).create(SCHEMA, options), StaffaWriter::commit);
    }

    @AfterEach
    void nothingIsLeft() throws InterruptedException {
        assertThat(openFiles()).isEmpty();
        assertThat(spills).isEmptyDirectory();
        for (Thread thread : threads()) {
            if (!threadsBefore.contains(thread)) {
                thread.join();
            }
        }
    }

    @Test
    void failedReads() {
        failEverLater(storage -> {
            try (Table table = Table.open(storage, root.toString())) {
                table.scan().threads(3).rows();
                table.scan().filter(Filter.equal("note", note(7))).splits();
            }
        });
    }

    @Test
    void failedWrites() {
        failEverLater(storage -> write(editor(storage).append(SCHEMA), StaffaWriter::commit));
        failEverLater(storage -> editor(storage).compact());
    }

    @Test
    void abortedWrites() {
        write(editor(Storage.local()).append(SCHEMA), writer -> {
            assertThat(spills).isNotEmptyDirectory();
            writer.abort();
        });
    }

    @Test
    void aFolderWithAForeignFile() throws IOException {
        Path plain = Files.createDirectory(folder.resolve("plain"));
        for (String name : List.of("a", "b", "d")) {
            write(StaffaWriter.create(plain.resolve(name), SCHEMA, WriterOptions.defaults()), StaffaWriter::commit);
        }
        Files.writeString(plain.resolve("c"), "not a Staffa file");
        assertThatThrownBy(() -> Table.open(plain)).isInstanceOf(StaffaException.class);
    }

    @Test
    void refreshesOfAFileThatIsReplaced() {
        Path file = folder.resolve("replaced");
        write(StaffaWriter.create(file, SCHEMA, WriterOptions.defaults()), StaffaWriter::commit);
        Table table = Table.open(file);
        for (int round = 0; round < 3; round++) {
            try (StaffaWriter writer =
                    StaffaWriter.create(file, SCHEMA, WriterOptions.defaults().overwrite())) {
                writer.writeRow(round, "");
                writer.commit();
            }
            try (Table old = table) {
                table = old.refresh();
                assertThat(old.scan().rows()).hasSize(round == 0 ? ROWS : 1);
            }
            assertThat(table.scan().rows()).map(row -> row.value(0)).containsExactly(round);
            assertThat(openFiles()).hasSize(1);
        }
        table.close();
    }

    @Test
    void refreshesAcrossACompaction() {
        editor(Storage.local()).delete(Filter.equal("note", note(7)));
        Table newer;
        try (Table old = Table.open(root)) {
            editor(Storage.local()).compact();
            newer = old.refresh();
            assertThat(old.scan().rows()).hasSize(ROWS - 1);
        }
        try (newer) {
            assertThat(newer.scan().rows()).hasSize(ROWS - 1);
            assertThat(openFiles()).hasSize(newer.fileCount());
        }
    }

    @Test
    void abandonedResults() throws JMException, InterruptedException {
        int contextsBefore = zstdContexts();
        long directBefore = directBytes();
        for (int round = 0; round < 9; round++) {
            try (Table table = Table.open(root)) {
                Result abandoned = table.scan().threads(1 + round % 3).execute();
                assertThat(abandoned.nextBatch()).isNotNull();
                assertThat(table.scan().rows()).hasSize(ROWS);
                if (round == 0) {
                    assertThat(openFiles()).isNotEmpty();
                    assertThat(zstdContexts()).isPositive();
                }
            }
        }
        // An open context is held by its cleaner, which runs on another thread after a collection.
        while (zstdContexts() > contextsBefore) {
            Thread.sleep(100);
        }
        // The JDK keeps a buffer of up to 1 MiB for a thread that reads.
        assertThat(directBytes()).isLessThanOrEqualTo(directBefore + (2 << 20));
    }

    /** Makes storage fail from its first call on, then from ever later ones, until the work gets through. */
    private void failEverLater(Consumer<Storage> work) {
        for (int failing = 0; ; failing += 1 + failing / 8) {
            AtomicInteger toGo = new AtomicInteger(failing);
            try {
                work.accept(new HookedStorage(Storage.local(), () -> {
                    if (toGo.getAndDecrement() <= 0) {
                        throw new StaffaException("No space left on device");
                    }
                }));
                assertThat(failing).isGreaterThan(5);
                return;
            } catch (StaffaException e) {
                assertThat(e).hasMessageContaining("No space left on device");
                assertThat(openFiles()).as("after call %d", failing).isEmpty();
            }
        }
    }

    private TableEditor editor(Storage storage) {
        return TableEditor.at(
                storage,
                root.toString(),
                WriterOptions.defaults().threads(2).spillFolder(spills).memoryBudget(200_000));
    }

    private static void write(StaffaWriter writer, Consumer<StaffaWriter> ending) {
        try (writer) {
            for (int id = ROWS; id > 0; id--) {
                writer.writeRow(id, note(id));
            }
            ending.accept(writer);
        }
    }

    /** Repeats itself at length, which makes it worth zstd. */
    private static String note(int id) {
        return Integer.toHexString(id * 0x9E3779B1).repeat(20);
    }

    /** Looks at what the descriptors name, as their count also moves with the JVM's own. */
    private List<Path> openFiles() {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors
                    .flatMap(LeakTest::target)
                    .filter(file -> file.startsWith(folder))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Path> target(Path descriptor) {
        try {
            return Stream.of(Files.readSymbolicLink(descriptor));
        } catch (NoSuchFileException closedMeanwhile) {
            return Stream.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Thread> threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("staffa-.*|pool-.*"))
                .toList();
    }

    private static int zstdContexts() throws JMException {
        Object histogram = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {null},
                        new String[] {String[].class.getName()});
        return histogram
                .toString()
                .lines()
                .filter(line -> line.matches(".*\\.Zstd(Dec|C)ompressCtx"))
                .mapToInt(line -> Integer.parseInt(line.strip().split(" +", -1)[1]))
                .sum();
    }

    private static long directBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
