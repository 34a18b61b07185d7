package io.staffa.writer.internal;

import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The indexes to build.
 *
 * @param perChunk the kinds asked for, by column
 * @param unasked whether to add inverted indexes where they are nearly free
 */
record IndexPlan(List<List<IndexKind>> perChunk, List<FileWide> fileWide, boolean unasked) {
    record FileWide(IndexKind kind, List<Integer> columns) {}

    static IndexPlan none(Schema schema) {
        return new IndexPlan(Collections.nCopies(schema.positionCount(), List.of()), List.of(), false);
    }

    static IndexPlan of(Schema schema, List<IndexSpec> specs) {
        Set<FileWide> asked = new LinkedHashSet<>();
        for (IndexSpec spec : specs) {
            IndexKind kind = IndexKinds.named(spec.kind());
            if (kind == null) {
                throw new StaffaException("There is no index kind \"" + spec.kind() + "\". The kinds are: "
                        + IndexKinds.ALL.stream().map(IndexKind::name).sorted().collect(Collectors.joining(", ")));
            }
            List<Integer> columns = spec.columns().stream()
                    .map(name -> Schemas.flatPosition(schema, name, "indexed"))
                    .toList();
            if (columns.isEmpty() || (kind.takesSecondColumn() && columns.size() > 2)) {
                throw new StaffaException("The index " + spec + " needs "
                        + (kind.takesSecondColumn() ? "one or two columns" : "a column"));
            }
            if (kind.takesSecondColumn()) {
                asked.add(new FileWide(kind, columns));
            } else {
                columns.forEach(column -> asked.add(new FileWide(kind, List.of(column))));
            }
        }
        IndexPlan plan = new IndexPlan(
                Stream.<List<IndexKind>>generate(ArrayList::new)
                        .limit(schema.positionCount())
                        .toList(),
                new ArrayList<>(),
                true);
        for (FileWide index : asked) {
            if (index.kind.scope() == IndexKind.Scope.FILE) {
                plan.fileWide.add(index);
            } else {
                plan.perChunk.get(index.columns.get(0)).add(index.kind);
            }
        }
        return plan;
    }
}
