package io.staffa.table.internal.query;

import io.staffa.format.Schema;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.table.DataFile;
import org.jspecify.annotations.Nullable;

/**
 * A file, as its catalog knows it.
 *
 * @param position its place in the catalog
 * @param rows its rows, deleted ones included
 * @param keys the sort keys of its first and last row, where they are known and in the table's own types
 */
public record Member(
        int position,
        DataFile file,
        Schema schema,
        long rows,
        long fingerprint,
        long blocklets,
        long zones,
        @Nullable KeyRange keys) {}
