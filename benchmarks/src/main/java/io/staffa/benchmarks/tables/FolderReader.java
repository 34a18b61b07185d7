package io.staffa.benchmarks.tables;

import io.staffa.benchmarks.contender.duckdb.DuckDbOnParquet;
import io.staffa.benchmarks.contender.parquet.ParquetFolder;
import io.staffa.benchmarks.workload.Session;
import io.staffa.table.Table;
import java.nio.file.Path;
import java.util.Locale;

/** A way to keep the rows as many files, and to read them. */
enum FolderReader {
    RANGE("range"),
    HASH("hash"),
    PARQUET("parquet"),
    DUCKDB("parquet");

    private final String folderName;

    FolderReader(String folderName) {
        this.folderName = folderName;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isTable() {
        return this == RANGE || this == HASH;
    }

    Path folder(Path root) {
        return root.resolve(folderName);
    }

    /** Opens the folder, with nothing kept from an earlier call, and returns the checksum of the rows found. */
    long openAndLookUp(Path root, Lookup lookup, long value) throws Exception {
        if (isTable()) {
            try (Table table = Table.open(folder(root))) {
                return lookup.checksum(table.scan(), value);
            }
        }
        if (this == DUCKDB) {
            try (Session session = DuckDbOnParquet.openFolder(folder(root))) {
                return lookup.checksum(session, value);
            }
        }
        long sum = 0;
        for (Path file : ParquetFolder.candidates(folder(root), lookup.column, value)) {
            try (Session session = ParquetFolder.open(file)) {
                sum += lookup.checksum(session, value);
            }
        }
        return sum;
    }
}
