package io.staffa.format.internal.key;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lookups by sort key, as filters. */
public final class KeyPrefixes {
    private KeyPrefixes() {}

    /** Returns the filter that keeps rows whose key starts with some values. {@code owner} is for messages. */
    public static Filter filter(List<SortColumn> key, @Nullable Object[] values, String owner) {
        if (key.isEmpty()) {
            throw new StaffaException(owner + " has no sort key to look rows up by. Use a filter");
        }
        if (values.length == 0 || values.length > key.size()) {
            throw new StaffaException(
                    "The sort key is " + key + ", so give 1 to " + key.size() + " values, not " + values.length);
        }
        List<Filter> terms = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            terms.add(Filter.notDistinctFrom(key.get(i).name(), values[i]));
        }
        return new Filter.And(terms);
    }
}
