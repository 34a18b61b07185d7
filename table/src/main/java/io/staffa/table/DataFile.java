package io.staffa.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One file of a table.
 *
 * @param partition the values of the partition columns, in the classes of their types
 */
public record DataFile(String location, long length, Map<String, @Nullable Object> partition) {}
