package io.staffa.tools.internal.duckdb;

import io.staffa.convert.ProgressListener;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.storage.LocalCopies;
import io.staffa.convert.internal.storage.Location;
import io.staffa.convert.internal.storage.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Parquet, CSV and JSON files of a query, which DuckDB reads itself. */
public final class ForeignFiles implements AutoCloseable {
    private static final Pattern ENDING =
            Pattern.compile("(?is).*\\.(?:(parquet)|(?:([ct]sv)|json|jsonl|ndjson)(?:\\.gz|\\.zst)?)");

    private final LocalCopies copies = new LocalCopies(ProgressListener.NONE);

    ForeignFiles() {}

    /** Goes by the name's ending. */
    public static boolean isOne(Location location) {
        return ENDING.matcher(location.name()).matches() && !location.isFolder();
    }

    /** Makes a file known to DuckDB under a name. */
    void declare(Location location, String name, Database database) throws SQLException {
        Matcher ending = ENDING.matcher(location.name());
        var unused = ending.matches();
        String path = localPathOf(location);
        // Only a pattern, which names no one file, takes columns from its folders' names.
        String file = Files.exists(Path.of(path))
                ? Database.literal(path.replaceAll("[\\[*?]", "[$0]")) + ", hive_partitioning = false"
                : Database.literal(path);
        // Types that were guessed from a sample could round a later value. All of a text is read for them, and so only
        // once.
        database.run(
                ending.group(1) != null
                        ? "CREATE VIEW " + Database.name(name) + " AS FROM read_parquet(" + file + ")"
                        : "CREATE TABLE " + Database.name(name) + " AS FROM read_"
                                + (ending.group(2) != null ? "csv" : "json") + "(" + file + ", sample_size = -1)");
    }

    @Override
    public void close() {
        copies.close();
    }

    private String localPathOf(Location location) {
        if (location.isLocal()) {
            return Path.of(".").resolve(location.name()).toString();
        }
        SourceFile file = SourceFile.of(location);
        try (InputStream in = Channels.newInputStream(file.open())) {
            return copies.of(location.name(), in).location().name();
        } catch (IOException e) {
            throw Messages.cannotRead(file, e);
        }
    }
}
