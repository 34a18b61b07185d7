package io.staffa.golden;

import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the named golden files, or the tables {@code table} and {@code table-2}. Run it in this module's folder, to add to the set. */
final class GoldenGenerator {
    private GoldenGenerator() {}

    public static void main(String[] names) throws IOException {
        for (String name : names) {
            write(name, GoldenFile.FOLDER);
        }
    }

    static void write(String name, Path folder) throws IOException {
        Path path = folder.resolve(name.startsWith("table") ? name : name + ".staffa");
        if (Files.exists(path)) {
            throw new FileAlreadyExistsException(path.toString(), null, "a golden file is never written again");
        }
        if (name.equals("table")) {
            GoldenTable.write(path);
        } else if (name.equals("table-2")) {
            GoldenHistory.write(path);
        } else {
            GoldenFile file = GoldenFile.all().stream()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            Dataset rows = file.rows();
            Rows.write(rows, StaffaWriter.create(path, rows.schema(), file.options()));
        }
    }
}
