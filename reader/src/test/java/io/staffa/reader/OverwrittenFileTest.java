package io.staffa.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy over an open file writes into it, and a file of the same shape has right checksums at the same places. */
class OverwrittenFileTest {
    private static final int ROWS = 300_000;

    @TempDir
    Path folder;

    private Path open;
    private byte[] other;

    @BeforeEach
    void writeTwoFilesOfOneShape() throws IOException {
        open = write("open", 1L << 40);
        other = Files.readAllBytes(write("other", 3L << 39));
        assertThat(open).hasSize(other.length);
    }

    private Path write(String name, long base) {
        Random random = new Random(1);
        Path path = folder.resolve(name);
        try (StaffaWriter writer = StaffaWriter.create(path, Schema.parse("v BIGINT"))) {
            IntStream.range(0, ROWS).forEach(row -> writer.writeRow(base + random.nextInt(1 << 20)));
            writer.commit();
        }
        return path;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noQueryGivesTheNewBytes(boolean keepsTheTime) throws IOException {
        try (StaffaReader reader = StaffaReader.open(open);
                Result running = reader.scan().execute()) {
            running.nextBatch();
            FileTime time = Files.getLastModifiedTime(open);
            Files.write(open, other);
            if (keepsTheTime) {
                Files.setLastModifiedTime(open, time);
            }
            for (Runnable query : List.<Runnable>of(
                    running::toBatch,
                    () -> reader.fetch(ROWS - 1),
                    () -> reader.scan().forEachBatch(rows -> {}),
                    () -> reader.scan().aggregate(Aggregate.countDistinct("v")).rows())) {
                assertThatThrownBy(query::run).hasMessageContaining("written over");
            }
        }
    }

    @Test
    void norOfACopyThatIsUnderWay() throws IOException {
        Files.setLastModifiedTime(open, FileTime.fromMillis(0));
        try (StaffaReader reader = StaffaReader.open(open);
                RandomAccessFile file = new RandomAccessFile(open.toFile(), "rw")) {
            file.write(other, 0, other.length / 2);
            assertThatThrownBy(() -> reader.fetch(0)).hasMessageContaining("written over");
        }
    }

    @Test
    void aFileThatLosesItsNameKeepsItsRows() throws IOException {
        try (StaffaReader reader = StaffaReader.open(open)) {
            Files.move(folder.resolve("other"), open, StandardCopyOption.ATOMIC_MOVE);
            assertThat(reader.fetch(ROWS - 1).row(0).longAt(0)).isLessThan(3L << 39);
        }
    }
}
