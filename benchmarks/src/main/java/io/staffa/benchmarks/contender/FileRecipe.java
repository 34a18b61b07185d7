package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.data.LineItems;
import java.nio.file.Path;

/**
 * How one file is made.
 *
 * @param author the contender that the time to write it is reported under
 */
public record FileRecipe(String author, String extension, Writer writer) {
    /** Writes the table to a file that does not exist yet. */
    public interface Writer {
        void write(LineItems data, Path file) throws Exception;
    }

    public String fileName() {
        return author + "." + extension;
    }
}
