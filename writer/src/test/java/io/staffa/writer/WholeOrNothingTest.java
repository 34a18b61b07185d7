package io.staffa.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A file appears whole or not at all, and nothing else is left behind, on each path that rows take. */
@ParameterizedClass(name = "sorted by {0} on {1} threads")
@CsvSource({", 1", ", 3", "id, 3", "scrambled, 1", "scrambled, 3", "auto, 3"})
class WholeOrNothingTest {
    private static final Schema SCHEMA = Schema.parse("id INT, scrambled INT, kind STRING");
    private static final String OLD_CONTENT = "the old file";
    private static final int ROWS = 6000;

    private final WriterOptions layout;

    @TempDir
    Path folder;

    @TempDir
    Path spills;

    private Path file;
    private WriterOptions options;

    WholeOrNothingTest(String key, int threads) {
        WriterOptions small =
                WriterOptions.defaults().blockletRows(1000).memoryBudget(20_000).threads(threads);
        layout = key == null ? small : small.sortBy(key);
    }

    @BeforeEach
    void chooseLocations() {
        file = folder.resolve("file.staffa");
        options = layout.spillFolder(spills);
    }

    @Test
    void theFileAppearsOnCommit() {
        write(options, writer -> {
            assertThat(file).doesNotExist();
            writer.commit();
            assertOnlyTheFileIsLeft();
            writer.abort();
        });
        assertThat(file).isNotEmptyFile();
    }

    @Test
    void abortLeavesNothing() {
        write(options, writer -> {
            writer.abort();
            assertNothingIsLeft();
        });
    }

    @Test
    void aForgottenCommitIsAnErrorAndLeavesNothing() {
        assertThatThrownBy(() -> write(options, writer -> {}))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("commit");
        assertNothingIsLeft();
    }

    @Test
    void theCallersFailureIsTheOneThrownAndTheOldFileStays() throws IOException {
        Files.writeString(file, OLD_CONTENT);
        RuntimeException failure = new IllegalArgumentException("the source dried up");
        assertThatThrownBy(() -> write(options.overwrite(), writer -> {
                    throw failure;
                }))
                .isSameAs(failure);
        assertTheOldFileStays();
    }

    @Test
    void aFailureWhileWritingCannotBeCommittedAndTheOldFileStays() throws IOException {
        Files.writeString(file, OLD_CONTENT);
        RuntimeException failure = new IllegalArgumentException("cancelled");
        WriterOptions failing = options.overwrite().onProgress(rows -> {
            if (rows > 0) {
                throw failure;
            }
        });
        try (StaffaWriter writer = StaffaWriter.create(file, SCHEMA, failing)) {
            assertThatThrownBy(() -> {
                        writeRows(writer);
                        writer.commit();
                    })
                    .isSameAs(failure);
            assertThatThrownBy(writer::commit).isInstanceOf(IllegalStateException.class);
        }
        assertTheOldFileStays();
    }

    @Test
    void anExistingFileIsNotReplaced() throws IOException {
        Files.writeString(file, OLD_CONTENT);
        assertThatThrownBy(() -> StaffaWriter.create(file, SCHEMA, options))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(file.toString(), "already exists");
        assertTheOldFileStays();
    }

    @Test
    void aFileThatAppearsMeanwhileIsNotReplaced() throws IOException {
        try (StaffaWriter writer = StaffaWriter.create(file, SCHEMA, options)) {
            writeRows(writer);
            Files.writeString(file, OLD_CONTENT);
            assertThatThrownBy(writer::commit)
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContaining("already exists");
        }
        assertTheOldFileStays();
    }

    @Test
    void overwriteReplacesOnlyOnCommit() throws IOException {
        write(options, StaffaWriter::commit);
        byte[] fresh = Files.readAllBytes(file);
        Files.writeString(file, OLD_CONTENT);
        write(options.overwrite(), writer -> {
            assertThat(file).hasContent(OLD_CONTENT);
            writer.commit();
        });
        assertThat(file).hasBinaryContent(fresh);
        assertOnlyTheFileIsLeft();
    }

    @Test
    void aFinishedWriterTakesNoMoreRows() {
        Consumer<StaffaWriter> assertFinished = writer -> {
            assertThatThrownBy(() -> writer.writeRow(1, 1, "late")).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(writer::commit).isInstanceOf(IllegalStateException.class);
        };
        Consumer<StaffaWriter> abort = StaffaWriter::abort;
        write(options, abort.andThen(assertFinished));
        assertNothingIsLeft();
        Consumer<StaffaWriter> commit = StaffaWriter::commit;
        write(options, commit.andThen(assertFinished));
        assertOnlyTheFileIsLeft();
    }

    private void write(WriterOptions chosen, Consumer<StaffaWriter> ending) {
        try (StaffaWriter writer = StaffaWriter.create(file, SCHEMA, chosen)) {
            writeRows(writer);
            ending.accept(writer);
        }
    }

    private static void writeRows(StaffaWriter writer) {
        for (int i = 0; i < ROWS; i++) {
            writer.writeRow(i, i * 7919 % ROWS, "kind " + i % 5);
        }
    }

    private void assertNothingIsLeft() {
        assertThat(folder).isEmptyDirectory();
        assertThat(spills).isEmptyDirectory();
    }

    private void assertOnlyTheFileIsLeft() {
        assertThat(folder.toFile().list()).containsExactly("file.staffa");
        assertThat(spills).isEmptyDirectory();
    }

    private void assertTheOldFileStays() {
        assertThat(file).hasContent(OLD_CONTENT);
        assertOnlyTheFileIsLeft();
    }
}
