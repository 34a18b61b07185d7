package io.staffa.hadoop;

import io.staffa.format.Schema;
import io.staffa.hadoop.internal.output.OutputSettings;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Describes the files that a job writes, under either MapReduce API. See {@link io.staffa.writer.WriterOptions} for the
 * notation.
 */
public final class StaffaOutput {
    private StaffaOutput() {}

    /** Sets the columns, which every job must. */
    public static void schema(Configuration job, Schema schema) {
        job.set(OutputSettings.SCHEMA, schema.toString());
    }

    /** Sorts each file by a key such as {@code origin, date DESC}. */
    public static void sortBy(Configuration job, String key) {
        job.set(OutputSettings.SORT_BY, key);
    }

    /** Sets the indexes, each such as {@code inverted:origin}. */
    public static void indexes(Configuration job, String... indexes) {
        job.set(OutputSettings.INDEX, String.join(";", indexes));
    }

    /** Sets the column groups, each such as {@code name, street, city}. */
    public static void columnGroups(Configuration job, String... groups) {
        job.set(OutputSettings.COLUMN_GROUP, String.join(";", groups));
    }

    /** Sets the rows per blocklet. */
    public static void blockletRows(Configuration job, int rows) {
        job.setInt(OutputSettings.BLOCKLET_ROWS, rows);
    }

    /** Sets the size near which a task starts another file. The default is the file system's block size. */
    public static void fileBytes(Configuration job, long bytes) {
        job.setLong(OutputSettings.FILE_BYTES, bytes);
    }

    /** Splits the text of a setting that lists indexes or column groups, at each semicolon outside a quoted name. */
    public static List<String> items(String text) {
        return OutputSettings.items(text);
    }
}
