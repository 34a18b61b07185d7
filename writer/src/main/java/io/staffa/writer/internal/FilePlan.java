package io.staffa.writer.internal;

import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Options bound to a schema: everything that decides a file's bytes.
 *
 * @param indexes the kinds asked for, by column
 */
record FilePlan(
        Schema schema,
        RowOrder sortKey,
        List<List<IndexKind>> indexes,
        int blockletRows,
        long blockletBytes,
        Map<String, String> metadata) {
    private static final long BLOCKLET_BYTES = 64 << 20;
    /** A merge holds a zone and the dictionaries of one blocklet per run, so those of runs are small. */
    static final long SPILL_BLOCKLET_BYTES = 4 << 20;

    private static final int SPILL_BLOCKLET_ROWS = 1 << 15;

    static FilePlan of(Schema schema, WriterOptions options) {
        RowOrder sortKey = RowOrder.bind(options.sortKey(), schema);
        if (Arrays.stream(sortKey.columns()).distinct().count() < sortKey.size()) {
            throw new StaffaException("The sort key " + options.sortKey() + " names a column twice");
        }
        List<List<IndexKind>> indexes = Stream.<List<IndexKind>>generate(ArrayList::new)
                .limit(schema.size())
                .toList();
        for (IndexSpec index : options.indexes()) {
            IndexKind kind = IndexKinds.named(index.kind());
            if (kind == null) {
                throw new StaffaException("There is no index kind \"" + index.kind() + "\". The kinds are: "
                        + IndexKinds.ALL.stream().map(IndexKind::name).collect(Collectors.joining(", ")));
            }
            for (String column : index.columns()) {
                List<IndexKind> kinds = indexes.get(schema.positionOf(column));
                if (!kinds.contains(kind)) {
                    kinds.add(kind);
                }
            }
        }
        options.metadata().forEach((key, value) -> StoredValues.utf8(key + " " + value));
        return new FilePlan(schema, sortKey, indexes, options.blockletRows(), BLOCKLET_BYTES, options.metadata());
    }

    /** Returns the plan of a temporary file that is read once, in order. */
    static FilePlan forSpill(Schema schema) {
        return new FilePlan(
                schema,
                RowOrder.NONE,
                Collections.nCopies(schema.size(), List.of()),
                SPILL_BLOCKLET_ROWS,
                SPILL_BLOCKLET_BYTES,
                Map.of());
    }

    FilePlan sortedBy(RowOrder key) {
        return new FilePlan(schema, key, indexes, blockletRows, blockletBytes, metadata);
    }
}
