package io.staffa.format.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
    private final Storage storage = Storage.local();

    @TempDir
    Path folder;

    @Test
    void aFileIsListedUnderItsNameOnlyOncePublished() {
        String location = folder.resolve("new/f").toString();
        try (OutputFile file = storage.create(location, Storage.IfExists.FAIL)) {
            file.write(new byte[] {1, 2, 3}, 1, 2);
            assertThat(storage.stat(location)).isEmpty();
            file.publish();
        }
        assertThat(storage.list(folder.resolve("new").toString()))
                .containsExactly(new Storage.Entry(location, 2, false));
        storage.delete(location);
        assertThat(storage.stat(location)).isEmpty();
    }

    @Test
    void aReplacedFileKeepsWhoMayReadIt() throws IOException {
        assumeTrue("root".equals(System.getProperty("user.name")), "only root can give a file to anyone");
        Path path = Files.createFile(folder.resolve("f"));
        Files.setAttribute(path, "unix:uid", 4321);
        Files.setAttribute(path, "unix:gid", 8765);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-r-----"));
        Map<String, Object> before = Files.readAttributes(path, "unix:uid,gid,mode");
        try (OutputFile file = storage.create(path.toString(), Storage.IfExists.REPLACE)) {
            file.write(new byte[] {1}, 0, 1);
            file.publish();
        }
        assertThat(path).hasSize(1);
        assertThat(Files.readAttributes(path, "unix:uid,gid,mode")).isEqualTo(before);
    }

    @Test
    void nearbyRangesShareACall() throws IOException {
        byte[] bytes = new byte[100_000];
        new SplittableRandom(5).nextBytes(bytes);
        List<InputFile.Range> ranges =
                List.of(new InputFile.Range(0, 10), new InputFile.Range(500, 20), new InputFile.Range(90_000, 30));
        try (Source file =
                new Source(storage.open(Files.write(folder.resolve("f"), bytes).toString()), new Cache(0))) {
            List<byte[]> read = new ArrayList<>();
            file.read(ranges, (range, index) -> read.add(index, range));
            assertThat(read)
                    .containsExactly(
                            Arrays.copyOfRange(bytes, 0, 10),
                            Arrays.copyOfRange(bytes, 500, 520),
                            Arrays.copyOfRange(bytes, 90_000, 90_030));
            assertThat(file.readCalls()).isEqualTo(2);
        }
    }

    @Test
    void aBrokenLinkIsListedAndFailsToOpen() throws IOException {
        String link = Files.createSymbolicLink(folder.resolve("day=1"), folder.resolve("unmounted"))
                .toString();
        assertThat(storage.list(folder.toString())).containsExactly(new Storage.Entry(link, 0, false));
        assertThatThrownBy(() -> storage.open(link)).hasMessageContaining(link);
    }
}
