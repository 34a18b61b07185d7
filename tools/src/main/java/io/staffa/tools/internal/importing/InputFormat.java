package io.staffa.tools.internal.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of file that users bring. Those that cannot be read are known too, so that none is taken for CSV. */
enum InputFormat {
    PARQUET("Parquet", "PAR[1E](?!\\p{Print}{4})", "parquet"),
    GZIP("gzip", "\\x1f\\x8b", "gz"),
    ZSTD("zstd", "\\x28\\xb5\\x2f\\xfd", "zst"),
    ZIP("a spreadsheet or zip", "PK\\x03\\x04", "xlsx|xls|zip"),
    JSON("JSON", "(\\xef\\xbb\\xbf)?\\s*(\\[\\s*)?\\{\\s*\"", "json|jsonl|ndjson"),
    ORC("ORC", "ORC[\\x00-\\x08]", "orc"),
    ARROW("Arrow", "ARROW1\\x00", "arrow|arrows|feather"),
    STAFFA("Staffa", null, "staffa"),
    CSV("CSV", null, "csv|tsv");

    private static final int START_BYTES = 32;

    final String title;

    private final @Nullable Pattern start;
    private final Pattern name;

    /** Takes regular expressions for a file's first bytes and for the ending of its name. */
    InputFormat(String title, @Nullable String start, String ending) {
        this.title = title;
        this.start = start == null ? null : Pattern.compile(start);
        this.name = Pattern.compile("(?i)\\.(" + ending + ")$");
    }

    /** Goes by the first bytes, as engines leave files with no ending, and then by the name. */
    static InputFormat of(Path file) {
        String first = firstBytes(file);
        for (InputFormat format : values()) {
            if (format.start != null && format.start.matcher(first).lookingAt()) {
                return format;
            }
        }
        for (InputFormat format : values()) {
            if (format.name.matcher(file.toString()).find()) {
                return format;
            }
        }
        return CSV;
    }

    private static String firstBytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new StaffaException(file + " is a folder. Name its files, as in " + file + "/*.csv");
        }
        if (file.toString().equals("-") || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new StaffaException(file + " is not a file, and input is read twice. Save it to a file first");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(START_BYTES), ISO_8859_1);
        } catch (IOException e) {
            throw Messages.cannotRead(file, e);
        }
    }
}
