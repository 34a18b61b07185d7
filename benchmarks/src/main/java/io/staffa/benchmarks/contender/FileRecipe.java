package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.Queries;
import java.nio.file.Path;
import java.util.List;

/**
 * How one file is made.
 *
 * @param author the contender that the time to write it is reported under
 * @param order the columns that the table is sorted by before it is written, or none to keep it in key order
 */
public record FileRecipe(String author, String extension, List<Column> order, Writer writer) {
    public FileRecipe(String author, String extension, Writer writer) {
        this(author, extension, List.of(), writer);
    }

    /** Writes the table to a file that does not exist yet. */
    public interface Writer {
        void write(LineItems data, Path file) throws Exception;
    }

    /** Returns this recipe for the table sorted by R3's filter columns. */
    public FileRecipe sorted() {
        return new FileRecipe(author + "-sorted", extension, Queries.R3_ORDER, writer);
    }

    public String fileName() {
        return author + "." + extension;
    }
}
