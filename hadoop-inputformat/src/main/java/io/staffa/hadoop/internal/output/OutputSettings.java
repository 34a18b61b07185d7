package io.staffa.hadoop.internal.output;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** What a job's configuration says of the files to write. */
public record OutputSettings(Schema schema, WriterOptions options) {
    public static final String SCHEMA = "staffa.schema";
    public static final String SORT_BY = "staffa.sort.by";
    public static final String INDEX = "staffa.index";
    public static final String COLUMN_GROUP = "staffa.column.group";
    public static final String BLOCKLET_ROWS = "staffa.blocklet.rows";
    public static final String FILE_BYTES = "staffa.file.bytes";

    /** Runs up to a semicolon that is outside any quoted name. */
    private static final Pattern ITEM = Pattern.compile("(?:\"[^\"]*+\"|[^;])++");

    /** Reads values raw, since a column's name may look like a variable. */
    public static OutputSettings of(Configuration job) {
        String schema = job.getRaw(SCHEMA);
        if (schema == null) {
            throw new StaffaException("The job's output has no schema. Call StaffaOutput.schema, or set " + SCHEMA);
        }
        // A task is given one core.
        WriterOptions options = WriterOptions.defaults().threads(1);
        options = options.blockletRows(job.getInt(BLOCKLET_ROWS, options.blockletRows()));
        String sortKey = job.getRaw(SORT_BY);
        if (sortKey != null) {
            options = options.sortBy(sortKey);
        }
        for (String index : items(job, INDEX)) {
            options = options.index(index);
        }
        for (String group : items(job, COLUMN_GROUP)) {
            options = options.columnGroup(group);
        }
        return new OutputSettings(Schema.parse(schema), options);
    }

    private static List<String> items(Configuration job, String key) {
        return items(Objects.toString(job.getRaw(key), ""));
    }

    /** Splits a list of indexes or column groups. */
    public static List<String> items(String text) {
        return ITEM.matcher(text)
                .results()
                .map(item -> item.group())
                .filter(item -> !item.isBlank())
                .toList();
    }

    /** Fails if the options do not suit the schema, so that no task is started in vain. */
    public void check() throws IOException {
        java.nio.file.Path folder = Files.createTempDirectory("staffa-");
        try {
            StaffaWriter.create(folder.resolve("check"), schema, options).abort();
        } finally {
            Files.delete(folder);
        }
    }
}
