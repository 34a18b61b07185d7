package io.staffa.hadoop.internal.input;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Keeps a job's projection and filter in its configuration. */
public final class InputSettings {
    private static final String COLUMNS = "staffa.input.encoded.columns";
    private static final String FILTER = "staffa.input.encoded.filter";

    private InputSettings() {}

    public static void storeColumns(Configuration job, List<String> columns) {
        if (columns.isEmpty()) {
            throw new StaffaException("Select at least one column");
        }
        // Escaped, as a name may hold a comma, or what the job's XML cannot.
        job.set(
                COLUMNS,
                columns.stream()
                        .map(name -> URLEncoder.encode(name, StandardCharsets.UTF_8))
                        .collect(Collectors.joining(",")));
    }

    public static void storeFilter(Configuration job, Filter filter) {
        job.set(FILTER, filter.encode());
    }

    public static List<String> columns(Configuration job, Schema schema) {
        return load(
                job,
                COLUMNS,
                text -> Arrays.stream(text.split(",", -1))
                        .map(name -> URLDecoder.decode(name, StandardCharsets.UTF_8))
                        .toList(),
                schema.names());
    }

    public static Filter filter(Configuration job) {
        return load(job, FILTER, Filter::decode, Filter.all());
    }

    private static <T> T load(Configuration job, String key, Function<String, T> decoder, T unset) {
        String text = job.getRaw(key);
        try {
            return text == null ? unset : decoder.apply(text);
        } catch (StaffaException | IllegalArgumentException e) {
            throw new StaffaException("Cannot read the job's " + key + ". Set it through StaffaInput", e);
        }
    }
}
