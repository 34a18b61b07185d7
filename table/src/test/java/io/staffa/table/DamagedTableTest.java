package io.staffa.table;

import static io.staffa.golden.GoldenTables.FORMAT_1;
import static io.staffa.golden.GoldenTables.FORMAT_2;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.InvalidFileException;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.golden.GoldenTables;
import io.staffa.golden.LogForger;
import io.staffa.table.internal.Tables;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        LogForger.setKey(manifest, "staffa.manifest", "3");
        assertUnreadable(manifest.toString(), "manifest format is 3");
    }

    @Test
    void aManifestUnderAnotherNumber() throws IOException {
        Files.copy(manifest, Path.of(table.log().manifestFile(3)));
        assertUnreadable("committed as version 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint", "patches", "marks"})
    void aPartThatLeavesTheFolder(String key) throws IOException {
        useCopyOf(FORMAT_2);
        LogForger.setKey(manifest, key, "../x");
        assertUnreadable("../x", "no file of its data folder");
    }

    @Test
    void aPathThatLeavesTheFolderInAPatch() {
        String name = member.getFileName().toString();
        replaceInPatch(name, "../" + name.substring(3));
        assertUnreadable("../", "no file of its data folder");
    }

    @Test
    void aPathThatLeavesTheFolderInACheckpoint() throws IOException {
        useCopyOf(FORMAT_2);
        LogForger.change(part("checkpoint"), 0, name -> "../x");
        assertUnreadable("../x", "no file of its data folder");
    }

    @Test
    void aPathThatLeavesTheFolderInFormat1() throws IOException {
        useCopyOf(FORMAT_1);
        LogForger.change(manifest, 0, name -> "../x");
        assertUnreadable("../x", "no file of its data folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint", "patches", "marks"})
    void aPartThatIsDamagedCutShortOrMissing(String key) throws IOException {
        useCopyOf(FORMAT_2);
        Path part = part(key);
        byte[] bytes = Files.readAllBytes(part);
        bytes[bytes.length - 40] ^= 1;
        Files.write(part, bytes);
        assertUnreadable(part.toString(), "damaged");
        Files.write(part, Arrays.copyOf(bytes, bytes.length / 2));
        assertUnreadable(part.toString());
        Files.delete(part);
        assertUnreadable(part.toString());
    }

    @ParameterizedTest
    @CsvSource({"checkpoint,patches", "patches,marks", "marks,checkpoint"})
    void aPartOfAnotherKind(String key, String other) throws IOException {
        useCopyOf(FORMAT_2);
        Files.copy(part(other), part(key), StandardCopyOption.REPLACE_EXISTING);
        assertUnreadable(part(key).toString(), "damaged");
    }

    @Test
    void aVacuumRemovesNothingThatAnUnreadablePartMayName() throws IOException {
        useCopyOf(FORMAT_2);
        List<Path> files;
        try (Table whole = table.open()) {
            files = whole.files().stream().map(file -> Path.of(file.location())).toList();
        }
        Files.delete(part("checkpoint"));
        assertThatThrownBy(table::vacuum).isInstanceOf(StaffaException.class);
        assertThat(files).allMatch(Files::exists);
    }

    @ParameterizedTest
    @CsvSource({
        "staffa.manifest,",
        "writer,",
        "operation,",
        "version,x",
        "committed,-1",
        "rows,1e3",
        "next_id,",
        "files,1",
        "files,4294967296",
        "layout,99",
        "layout,-1",
        "retention,",
        "patches,''",
        "patches,",
        "checkpoint,"
    })
    void aHeaderThatCannotBeRight(String key, String value) throws IOException {
        useCopyOf(FORMAT_2);
        LogForger.setKey(manifest, key, value);
        assertUnreadable("damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows", "bytes", "blocklets", "zones"})
    void verificationFindsAWrongSum(String key) {
        LogForger.setKey(manifest, key, "7");
        assertThatThrownBy(table::verifiedIds)
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("disagrees with its files");
    }

    @ParameterizedTest
    @CsvSource({"layout,", "layout,9", "0.ids,1", "0.ids,x", "0.schema,id INT", "1.blocklet_rows,", "1.sort_by,nothing"
    })
    void aCheckpointsLayoutThatCannotBeRight(String key, String value) throws IOException {
        useCopyOf(FORMAT_2);
        LogForger.setKey(part("checkpoint"), key, value);
        assertUnreadable(part("checkpoint").toString(), "damaged");
    }

    /** Each is the five lists, or the start of them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "00 00 00 00 00 00", // A byte too many.
                "FFFFFFFF07", // Two billion layouts,
                "01 FFFFFFFF07", // keys,
                "00 FFFFFFFF07", // files,
                "00 01 63 FFFFFFFF07", // or bytes of a name.
                "01 00 00 00 00 00", // A layout with no keys.
                "00 00 01 FEFFFFFF07 00 00", // The removal of a slot that is far too high,
                "00 00 01 FFFFFFFFFFFFFFFFFF01 00 00", // or negative.
                "00 00 00 01 00 08 3A300000FFFFFF7F 00", // A bitmap of two billion containers.
            })
    void aPatchThatCannotBeRight(String hex) throws IOException {
        useCopyOf(FORMAT_2);
        LogForger.change(part("patches"), 0, patch -> HexFormat.of().parseHex(hex.replace(" ", "")));
        assertUnreadable("damaged");
    }

    @Test
    void aPatchCutShortAnywhere() {
        AtomicReference<byte[]> whole = new AtomicReference<>();
        LogForger.change(manifest, 0, patch -> whole.updateAndGet(none -> (byte[]) patch));
        for (int length = 0; length < whole.get().length; length += 5) {
            byte[] start = Arrays.copyOf(whole.get(), length);
            LogForger.change(manifest, 0, patch -> start);
            assertUnreadable(manifest.toString(), "damaged");
        }
    }

    @Test
    void aLoadWhoseVersionIsNoNumber() throws IOException {
        useCopyOf(FORMAT_2);
        LogForger.change(part("marks"), 1, value -> "x");
        assertUnreadable("damaged");
    }

    @Test
    void aDamagedOrStaleHintChangesNothing() throws IOException {
        Path hint = Path.of(table.log().hintFile());
        byte[] flipped = Files.readAllBytes(hint);
        flipped[0] ^= 4;
        List<Long> ids = new ArrayList<>(List.of(2L));
        for (byte[] bytes : List.of(
                flipped, new byte[0], new byte[7], new byte[100_000], hintOf(1), hintOf(0), hintOf(Long.MIN_VALUE))) {
            Files.write(hint, bytes);
            assertTakesAnAppend(ids);
        }
        Files.delete(hint);
        assertTakesAnAppend(ids);
        table.vacuum();
        Files.write(hint, hintOf(1));
        assertTakesAnAppend(ids);
        Files.delete(hint);
        Files.createDirectory(hint);
        assertTakesAnAppend(ids);
    }

    @ParameterizedTest
    @ValueSource(longs = {3, Long.MAX_VALUE})
    void aHintOfAMissingVersionMattersOnlyToVerification(long version) throws IOException {
        Files.write(Path.of(table.log().hintFile()), hintOf(version));
        try (Table reader = table.open()) {
            assertThat(IdTable.idsOf(reader)).containsExactly(2L);
        }
        assertThatThrownBy(table::verifiedIds).hasMessageContaining("was committed, but is missing");
        table.vacuum();
        assertThat(table.verifiedIds()).containsExactly(2L);
    }

    private void assertTakesAnAppend(List<Long> ids) {
        assertThat(table.verifiedIds()).isEqualTo(ids);
        ids.add(ids.size() + 2L);
        table.append(ids.get(ids.size() - 1));
        assertThat(table.verifiedIds()).isEqualTo(ids);
    }

    private void assertUnreadable(String... causes) {
        assertThatThrownBy(() -> {
                    try (Table reader = table.open()) {
                        IdTable.idsOf(reader);
                        var unused = reader.versionOfLoad("batch 1");
                    }
                })
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(causes);
    }

    private void useCopyOf(Path golden) throws IOException {
        table = new IdTable(
                Storage.local(),
                GoldenTables.copy(golden, folder.resolve("golden")).toString());
        manifest = Path.of(table.log().manifestFile(table.log().newestVersion()));
    }

    /** Returns the first file that a key of the manifest names. */
    private Path part(String key) {
        return Path.of(table.log().dataFile(LogForger.keysOf(manifest).get(key).split(",", -1)[0]));
    }

    private void replaceInPatch(String old, String replacement) {
        LogForger.change(
                manifest,
                0,
                patch -> new String((byte[]) patch, ISO_8859_1)
                        .replace(old, replacement)
                        .getBytes(ISO_8859_1));
    }

    private static byte[] hintOf(long version) {
        ByteBuffer note = ByteBuffer.allocate(20).order(ByteOrder.LITTLE_ENDIAN).putLong(0, version);
        CRC32C checksum = new CRC32C();
        checksum.update(note.array(), 0, 16);
        return note.putInt(16, (int) checksum.getValue()).array();
    }
}
