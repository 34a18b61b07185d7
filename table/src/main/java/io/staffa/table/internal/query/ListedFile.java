package io.staffa.table.internal.query;

import io.staffa.table.DataFile;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file of a table or folder. */
public record ListedFile(String location, long length, Map<String, @Nullable Object> partition) implements DataFile {}
