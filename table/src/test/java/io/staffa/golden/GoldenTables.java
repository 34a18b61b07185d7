package io.staffa.golden;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Where the committed tables lie, by their manifests' format. A test changes only a copy. */
public final class GoldenTables {
    public static final Path FORMAT_1 = GoldenFile.FOLDER.resolve("table");
    public static final Path FORMAT_2 = GoldenFile.FOLDER.resolve("table-2");

    private GoldenTables() {}

    /** Copies a table to a place where there is nothing, and returns that. */
    public static Path copy(Path table, Path place) throws IOException {
        try (Stream<Path> paths = Files.walk(table)) {
            for (Path path : paths.toList()) {
                Files.copy(path, place.resolve(table.relativize(path)));
            }
        }
        return place;
    }
}
