package io.staffa.hadoop.internal.input;

import io.staffa.format.internal.wire.FilterCodec;
import io.staffa.format.internal.wire.Wire;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.io.IOException;
import java.util.List;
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
        job.set(COLUMNS, Wire.encode(columns, (output, names) -> Wire.writeList(output, names, Wire::writeText)));
    }

    public static void storeFilter(Configuration job, Filter filter) {
        job.set(FILTER, FilterCodec.encode(filter));
    }

    static List<String> columns(Configuration job, Schema schema) {
        return load(job, COLUMNS, input -> Wire.readList(input, Wire::readText), schema.names());
    }

    static Filter filter(Configuration job) {
        return load(job, FILTER, FilterCodec::read, Filter.all());
    }

    private static <T> T load(Configuration job, String key, Wire.Decoder<T> decoder, T unset) {
        String text = job.getRaw(key);
        try {
            return text == null ? unset : Wire.decode(text, decoder);
        } catch (IOException | IllegalArgumentException e) {
            throw new StaffaException("Cannot read the job's " + key + ". Set it through StaffaInput", e);
        }
    }
}
