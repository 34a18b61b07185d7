package io.staffa.table.internal.join;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.internal.spatial.Box;
import io.staffa.reader.Aggregate;
import io.staffa.reader.internal.scan.BlockletSpan;
import io.staffa.table.internal.distributed.TableParts;
import io.staffa.table.internal.query.CatalogTable;
import io.staffa.table.internal.query.FileRange;
import io.staffa.table.internal.query.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts a join into parts whose pairs, put together, are the whole join's. */
public final class JoinPlanner {
    /** An open table, the GEOMETRY column to join it on, and the rows that take part. */
    public record Input(CatalogTable table, String column, Filter filter) {
        public Side bind(String name) {
            return Side.bind(name, table, column, List.of(), filter);
        }
    }

    /** Some of the left, and the right's files in its reach, in the table's order, which settles ties. */
    public record Part(FileRange left, List<Member> right) {}

    private JoinPlanner() {}

    /** Returns a part for each left file that has a right one in reach. Files are cut if there are fewer than cores. */
    public static List<Part> plan(Input left, Input right, JoinRule rule, int cores) {
        Side leftSide = left.bind("left");
        Side rightSide = right.bind("right");
        Side.requireMeasurable(leftSide, rightSide);
        Schema schema = left.table.schema();
        int x = schema.firstFieldOf(schema.positionOf(left.column));
        List<Member> files = candidates(left.table, left.filter);
        List<Part> parts = new ArrayList<>();
        for (Member file : files) {
            List<FileRange> ranges = cut(left, file, (cores + files.size() - 1) / files.size());
            Box known = ranges.size() == 1 ? left.table.catalog().box(file, x) : null;
            for (FileRange range : ranges) {
                Box box = known != null ? known : measure(left.table, range, leftSide);
                List<Member> inReach = box == null
                        ? List.of()
                        : candidates(right.table, Filter.and(right.filter, rule.reach(rightSide, box)));
                if (!inReach.isEmpty()) {
                    parts.add(new Part(range, inReach));
                }
            }
        }
        return parts;
    }

    /** A folder has no bounds but those in its files. */
    private static List<Member> candidates(CatalogTable table, Filter filter) {
        List<Member> files = table.members(filter);
        if (table.snapshot().isPresent()) {
            return files;
        }
        List<List<BlockletSpan>> kept = table.blocklets(files, filter);
        return IntStream.range(0, files.size())
                .filter(i -> !kept.get(i).isEmpty())
                .mapToObj(files::get)
                .toList();
    }

    private static List<FileRange> cut(Input side, Member file, int wanted) {
        if (wanted <= 1) {
            return List.of(file.range());
        }
        List<BlockletSpan> kept =
                side.table.blocklets(List.of(file), side.filter).get(0);
        int count = Math.min(wanted, kept.size());
        return IntStream.range(0, count)
                .mapToObj(i -> FileRange.of(
                        file.file(),
                        file.fingerprint(),
                        kept.subList(i * kept.size() / count, (i + 1) * kept.size() / count)))
                .toList();
    }

    /** Returns the box of a range, which the file's own bounds tell, or null if it has no shape. */
    private static @Nullable Box measure(CatalogTable table, FileRange range, Side side) {
        var bounds = new TableParts(table.readers(), table.schema())
                .table(List.of(range))
                .scan()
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
