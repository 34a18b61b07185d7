package io.staffa.writer.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkedExampleTest {
    @Test
    void theWriterGivesTheBytesThatTheFormatPageShows(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("example.staffa");
        WriterOptions options = WriterOptions.defaults().sortBy("id").index("inverted:tag");
        try (StaffaWriter writer = StaffaWriter.create(path, Schema.parse("id INT NOT NULL, tag STRING"), options)) {
            int id = 1;
            for (String tag : List.of("b", "b", "a", "a", "b", "b")) {
                writer.writeRow(id++, tag);
            }
            writer.commit();
        }

        Matcher listing = Pattern.compile("```hex(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/format.md")));
        assertThat(listing.find()).isTrue();
        assertThat(HexFormat.of().withUpperCase().formatHex(Files.readAllBytes(path)))
                .isEqualTo(listing.group(1).replaceAll("#.*|\\s", ""));
    }
}
