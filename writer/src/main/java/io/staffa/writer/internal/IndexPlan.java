package io.staffa.writer.internal;

import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.index.boxes.BoxIndexKind;
import java.util.ArrayList;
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
    /** An index, whose first {@code axes} columns decide where an entry goes. */
    record FileWide(IndexKind kind, List<Integer> columns, int axes) {}

    static IndexPlan of(Schema schema, List<IndexSpec> specs) {
        Set<FileWide> asked = new LinkedHashSet<>();
        for (IndexSpec spec : specs) {
            IndexKind kind = IndexKinds.named(spec.kind());
            if (kind == null) {
                throw new StaffaException("There is no index kind \"" + spec.kind() + "\". The kinds are: "
                        + IndexKinds.ALL.stream().map(IndexKind::name).sorted().collect(Collectors.joining(", ")));
            }
            if (kind instanceof BoxIndexKind boxes) {
                asked.add(ofBoxes(schema, spec, boxes));
                continue;
            }
            List<Integer> columns = spec.columns().stream()
                    .map(name -> Schemas.flatPosition(schema, name, "indexed"))
                    .toList();
            if (columns.isEmpty() || (kind.takesSecondColumn() && columns.size() > 2)) {
                throw new StaffaException("The index " + spec + " needs "
                        + (kind.takesSecondColumn() ? "one or two columns" : "a column"));
            }
            if (kind.takesSecondColumn()) {
                asked.add(new FileWide(kind, columns, 1));
            } else {
                columns.forEach(column -> asked.add(new FileWide(kind, List.of(column), 1)));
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

    private static FileWide ofBoxes(Schema schema, IndexSpec spec, BoxIndexKind kind) {
        List<Integer> columns = spec.columns().stream().map(schema::positionOf).toList();
        List<Integer> named = BoxIndexKind.asNamed(schema, columns);
        if (named.size() == 1 && schema.field(named.get(0)).type().kind() == TypeKind.GEOMETRY) {
            return new FileWide(kind, BoxIndexKind.partsFrom(schema.firstFieldOf(named.get(0))), 2);
        }
        if (!kind.takesAxes(columns.size())
                || Set.copyOf(columns).size() < columns.size()
                || !columns.stream()
                        .allMatch(column -> kind.takes(schema.field(column).type()))) {
            throw new StaffaException("The index " + spec + " needs one GEOMETRY column, or two "
                    + (kind.takesAxes(3) ? "or more " : "")
                    + "different columns of integers, floats or decimals of up to 18 digits");
        }
        return new FileWide(kind, columns, columns.size());
    }
}
