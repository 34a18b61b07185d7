package io.staffa.format.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.InvalidFileException;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FooterCodecTest {
    private static final Schema SCHEMA = Schema.parse("a INT NOT NULL, \"b c\" DECIMAL(30,4)");

    @TempDir
    Path folder;

    @Test
    void anUnknownOptionalSectionIsSkipped() throws IOException {
        try (StaffaFile file = open(fileWithSection("thumbnail", 0, Trailer.VERSION))) {
            assertThat(file.schema()).isEqualTo(SCHEMA);
            assertThat(file.footer().metadata()).containsExactly(Map.entry("owner", "ops"));
        }
    }

    @Test
    void anUnknownRequiredSectionIsRefusedByName() throws IOException {
        Path path = fileWithSection("encryption", 1, Trailer.VERSION);
        assertNewer(path, "\"encryption\"");
    }

    @Test
    void aLaterVersionIsRefusedByNumber() throws IOException {
        assertNewer(fileWithSection("thumbnail", 0, 2), "version 2");
    }

    @Test
    void twoFilesJoinedAreNotReadAsTheSecond() throws IOException {
        Path path = fileWithSection("thumbnail", 0, Trailer.VERSION);
        Files.write(path, Files.readAllBytes(path), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> open(path))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("bytes were added or lost");
    }

    private static void assertNewer(Path path, String detail) {
        assertThatThrownBy(() -> open(path))
                .isInstanceOfSatisfying(
                        InvalidFileException.class,
                        e -> assertThat(e.reason()).isEqualTo(InvalidFileException.Reason.NEWER))
                .hasMessageContaining(path.toString())
                .hasMessageContaining(detail);
    }

    private static StaffaFile open(Path path) {
        return StaffaFile.open(Storage.local().open(path.toString()), new Cache(1 << 20));
    }

    private Path fileWithSection(String name, int required, int version) throws IOException {
        Footer.Column column = new Footer.Column(new Extent(0, 0), new ByteWriter().reader());
        ByteWriter footer = FooterCodec.write(
                new Footer(
                        SCHEMA,
                        List.of(),
                        List.of(column, column),
                        RowOrder.NONE,
                        BoundaryKeys.of(List.of()),
                        List.of(),
                        Map.of("owner", "ops"),
                        false,
                        0),
                Trailer.MAGIC_BYTES);
        footer.writeString(name);
        footer.writeByte(required);
        footer.writeString("content");

        ByteWriter file = new ByteWriter();
        Trailer.writeMagic(file);
        ByteWriter trailer = new ByteWriter();
        trailer.writeInt(Extent.append(footer, file).length());
        trailer.writeInt(version);
        Extent.append(trailer, file);
        Trailer.writeMagic(file);
        return Files.write(folder.resolve("t.staffa"), file.toByteArray());
    }
}
