package io.staffa.table.internal.join;

import io.staffa.reader.Scan;
import io.staffa.reader.Split;

import io.staffa.format.Filter;
import io.staffa.format.internal.spatial.Box;
import io.staffa.reader.Aggregate;
import io.staffa.table.internal.query.CatalogTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a join into parts whose pairs, put together, are the whole join's. */
public final class JoinPlanner {
    /** An open table, the GEOMETRY column to join it on, and the rows that take part. */
    public record Input(CatalogTable table, String column, Filter filter) {
        List<Split> splits(Filter narrower) {
            return table.scan().filter(filter).filter(narrower).splits();
        }

        public Side bind(String name) {
            return Side.bind(name, table, column, List.of(), filter);
        }
    }

    /** Some of the left, and the right's files in its reach, in the table's order, which settles ties. */
    public record Part(Split left, List<Split> right) {}

    private JoinPlanner() {}

    /** Returns a part for each left file that has a right one in reach. Files are cut if there are fewer than cores. */
    public static List<Part> plan(Input left, Input right, JoinRule rule, int cores) {
        Side leftSide = left.bind("left");
        Side rightSide = right.bind("right");
        Side.requireMeasurable(leftSide, rightSide);
        List<Split> files = left.splits(Filter.all());
        List<Part> parts = new ArrayList<>();
        for (Split file : files) {
            int blocklets = file.blocklets().size();
            int count = Math.min(blocklets, (cores + files.size() - 1) / files.size());
            for (int i = 0; i < count; i++) {
                Split range = file.slice(i * blocklets / count, (i + 1) * blocklets / count);
                Box box = measure(left.table.scan(List.of(range)), leftSide);
                List<Split> inReach = box == null ? List.of() : right.splits(rule.reach(rightSide, box));
                if (!inReach.isEmpty()) {
                    parts.add(new Part(range, inReach));
                }
            }
        }
        return parts;
    }





    /** Returns the box of a range, which the file's own bounds tell, or null if it has no shape. */
    private static @Nullable Box measure(Scan range, Side side) { var bounds = range
                .aggregate(
                        Aggregate.min(side.part("x")),
                        Aggregate.min(side.part("y")),
                        Aggregate.max(side.part("x")),
                        Aggregate.max(side.part("y")),
                        Aggregate.max(side.part("x_max")),
                        Aggregate.max(side.part("y_max")))
                .rows()
                .get(0);
        if (bounds.isNull(0)) {
            return null;
        }
        int far = bounds.isNull(4) ? 2 : 4;
        return new Box(
                bounds.doubleAt(0),
                bounds.doubleAt(1),
                Math.max(bounds.doubleAt(2), bounds.doubleAt(far)),
                Math.max(bounds.doubleAt(3), bounds.doubleAt(far + 1)));
    }
}
