package io.staffa.hadoop;

import io.staffa.format.Filter;
import io.staffa.hadoop.internal.input.InputSettings;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Narrows what a job reads, under either MapReduce API. By default it reads every row and column. */
public final class StaffaInput {
    private StaffaInput() {}

    /** Gives the mappers only these columns, in this order. */
    public static void select(Configuration job, String... columns) {
        InputSettings.storeColumns(job, List.of(columns));
    }

    /** Gives the mappers exactly the rows where the filter is true. It replaces any earlier filter. */
    public static void filter(Configuration job, Filter filter) {
        InputSettings.storeFilter(job, filter);
    }
}
