package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableOnHdfsTest {
    /** A store whose rename replaces its target, and which has no {@code getScheme}. */
    public static final class PlainStore extends FilterFileSystem {
        public PlainStore() {
            super(new RawLocalFileSystem() {
                @Override
                public URI getUri() {
                    return URI.create("plain:///");
                }
            });
        }
    }

    private static void write(StaffaWriter writer, long from, long to) {
        try (writer) {
            LongStream.range(from, to).forEach(writer::writeRow);
            writer.commit();
        }
    }

    private static TableEditor create(Storage storage, String location, long from, long to) {
        TableEditor editor = TableEditor.at(storage, location, WriterOptions.defaults());
        write(editor.create(Racer.SCHEMA, TableOptions.defaults()), from, to);
        return editor;
    }

    private static void assertHolds(Storage storage, String location, long from, long to) {
        try (Table table = Table.open(storage, location)) {
            table.verify(rows -> {});
            List<Long> ids = new ArrayList<>();
            table.scan().rows().forEach(row -> ids.add((Long) row.value(0)));
            assertThat(ids)
                    .containsExactlyInAnyOrderElementsOf(
                            LongStream.range(from, to).boxed().toList());
        }
    }

    @Test
    void appendsDeletesCompactsAndVacuums() {
        TableEditor editor = create(Cluster.STORAGE, "/changed", 0, 100);
        write(editor.append(Racer.SCHEMA), 100, 200);
        assertThat(editor.delete(Filter.less("id", 30))).isEqualTo(30);
        assertHolds(Cluster.STORAGE, "/changed", 30, 200);
        assertThat(editor.compact()).isEqualTo(2);
        assertThat(Cluster.STORAGE.list("/changed/data")).hasSize(3);
        editor.vacuum(Duration.ZERO);
        assertThat(Cluster.STORAGE.list("/changed/data")).hasSize(1);
        assertHolds(Cluster.STORAGE, "/changed", 30, 200);
    }

    @Test
    void racingProcessesLoseNothing() throws Exception {
        String location = Cluster.HDFS.getURI() + "/raced";
        create(Cluster.STORAGE, location, 0, 0);
        long rows = 2L * Racer.APPENDS * Racer.ROWS;
        List<Process> racers = List.of(racer(location, 0), racer(location, 1));
        try {
            for (int round = 0; round < Racer.APPENDS + Racer.DELETES; round++) {
                for (Process racer : racers) {
                    assertThat(racer.getInputStream().read())
                            .as("see target/racer-*.log")
                            .isZero();
                }
                if (round >= Racer.APPENDS) {
                    assertHolds(Cluster.STORAGE, location, round - Racer.APPENDS, rows);
                }
                for (Process racer : racers) {
                    racer.getOutputStream().write(0);
                    racer.getOutputStream().flush();
                }
            }
            for (Process racer : racers) {
                assertThat(racer.waitFor(2, TimeUnit.MINUTES)).isTrue();
                assertThat(racer.exitValue()).isZero();
            }
        } finally {
            racers.forEach(Process::destroyForcibly);
        }
        assertHolds(Cluster.STORAGE, location, Racer.DELETES, rows);
    }

    private static Process racer(String location, int number) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Racer.class.getName(),
                        location,
                        String.valueOf(number))
                .redirectError(new File("target/racer-" + number + ".log"))
                .start();
    }

    @Test
    void commitsOnlyWhereThatIsAtomic(@TempDir Path local, @TempDir Path plain) throws IOException {
        Configuration settings = Cluster.configuration();
        settings.set("fs.plain.impl", PlainStore.class.getName());
        settings.set("fs.viewfs.mounttable.view.link./hdfs", Cluster.HDFS.getURI() + "/mounted");
        settings.set("fs.viewfs.mounttable.view.link./local", "file://" + local);
        settings.set("fs.viewfs.mounttable.view.link./plain", "plain://" + plain);
        Cluster.HDFS.getFileSystem().mkdirs(new org.apache.hadoop.fs.Path("/mounted"));
        Storage storage = new HadoopStorage(settings);
        for (String location : List.of("viewfs://view/hdfs/a/table", "viewfs://view/local/a/table")) {
            create(storage, location, 0, 10).delete(Filter.less("id", 3));
            assertHolds(storage, location, 3, 10);
        }
        assertHolds(storage, "/mounted/a/table", 3, 10);
        for (String location : List.of("plain://" + plain + "/table", "viewfs://view/plain/table")) {
            assertThatThrownBy(() -> create(storage, location, 0, 10))
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContaining("commit a table atomically");
            assertThat(plain).isEmptyDirectory();
        }
    }
}
