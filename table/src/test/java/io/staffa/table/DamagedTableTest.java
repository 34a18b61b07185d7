package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.Tables;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table that is not as its log says is an error that names the cause. */
class DamagedTableTest {
    @TempDir
    Path folder;

    private IdTable table;
    private Path member;
    private Path manifest;

    @BeforeEach
    void create() {
        table = new IdTable(Storage.local(), folder.toString());
        IdTable.write(table.editor().create(IdTable.SCHEMA, IdTable.SORTED), 1, 2);
        table.delete(1);
        member = Path.of(
                Tables.list(Storage.local(), List.of(table.root())).get(0).location());
        manifest = Path.of(table.log().manifestFile(2));
    }

    @Test
    void aMissingFile() throws IOException {
        Files.delete(member);
        assertUnreadable(member.toString());
    }

    @Test
    void aStrayFile() throws IOException {
        Files.copy(member, folder.resolve("data/unnamed.staffa"));
        assertThat(table.verifiedIds()).containsExactly(2L);
        table.assertVacuumsClean();
        assertUnreadable(Files.copy(member, folder.resolve("stray.staffa")).toString(), "no part of it");
    }

    @Test
    void aStrayFolderMattersOnlyOnceItHoldsAFile() throws IOException {
        Path deep = Files.createDirectories(folder.resolve("year=1/month=2"));
        table.append(3);
        assertThat(table.verifiedIds()).containsExactly(2L, 3L);
        Files.copy(member, deep.resolve("000000_0"));
        assertUnreadable("year=1", "no part of it");
    }

    @Test
    void aVacuumKeepsTheFilesOfATableThatLostItsManifests() throws IOException {
        Files.delete(manifest);
        Files.delete(Path.of(table.log().manifestFile(1)));
        assertThatThrownBy(table::vacuumAnHourLater).hasMessageContaining("no commit");
        assertThat(member).exists();
    }

    @Test
    void aMemberQueriedAlone() {
        for (Path path : List.of(member, folder.resolve("data"))) {
            table = new IdTable(Storage.local(), path.toString());
            assertUnreadable(member.toString(), "table");
        }
    }

    @Test
    void aDamagedManifestIsNotPassedOverForAnOlderOne() throws IOException {
        byte[] bytes = Files.readAllBytes(manifest);
        bytes[bytes.length - 40] ^= 1;
        Files.write(manifest, bytes);
        assertUnreadable(manifest.toString(), "damaged");
        assertThatThrownBy(table::vacuum).hasMessageContaining("damaged");
        assertThat(member).exists();
    }

    @Test
    void aNewerManifest() {
        rewriteManifest(Map.of("staffa.manifest", "2"), member.getFileName().toString());
        assertUnreadable(manifest.toString(), "manifest format is 2");
    }

    @Test
    void aPathThatLeavesTheFolder() {
        rewriteManifest(Map.of(), "../x");
        assertUnreadable("../x", "no file of its data folder");
    }

    private void assertUnreadable(String... causes) {
        assertThatThrownBy(() -> {
                    try (Table reader = table.open()) {
                        IdTable.idsOf(reader);
                    }
                })
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(causes);
    }

    private void rewriteManifest(Map<String, String> changed, String name) {
        try (StaffaReader old = StaffaReader.open(Storage.local(), manifest.toString())) {
            Map<String, String> metadata = new HashMap<>(old.metadata());
            metadata.putAll(changed);
            WriterOptions options = IdTable.ONE_THREAD.overwrite();
            for (Map.Entry<String, String> entry : metadata.entrySet()) {
                options = options.metadata(entry.getKey(), entry.getValue());
            }
            Batch entry = old.fetch(0);
            entry.column(0).clear();
            entry.column(0).append(name);
            try (StaffaWriter out = StaffaWriter.create(Storage.local(), manifest.toString(), old.schema(), options)) {
                out.write(entry);
                out.commit();
            }
        }
    }
}
