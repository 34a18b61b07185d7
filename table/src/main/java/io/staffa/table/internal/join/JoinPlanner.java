package io.staffa.table.internal.join;

import io.staffa.format.internal.spatial.Box;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.SpatialJoin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts a join into parts whose pairs, put together, are the whole join's. */
public final class JoinPlanner {
    private JoinPlanner() {}

    /** Returns a part for each left file that has a right one in reach. Files are cut if there are fewer than cores. */
    public static List<SpatialJoin.Part> plan(
            Side left, Function<List<Split>, Scan> leftSplits, Matcher matcher, int cores) {
        List<Split> files = left.rows().splits();
        // Whole, so that an engine need send a file's deleted rows only once, however many parts reach it.
        Map<String, Split> rightFiles = new HashMap<>();
        List<SpatialJoin.Part> parts = new ArrayList<>();
        for (Split file : files) {
            int blocklets = file.blocklets().size();
            int count = Math.min(blocklets, (cores + files.size() - 1) / files.size());
            for (int i = 0; i < count; i++) {
                Split range = file.slice(i * blocklets / count, (i + 1) * blocklets / count);
                Box box = measure(leftSplits.apply(List.of(range)), left);
                List<Split> inReach = box == null
                        ? List.of()
                        : matcher.around(box).rows().splits().stream()
                                .map(reached -> rightFiles.computeIfAbsent(
                                        reached.location(), key -> ((StoredSplit) reached).wholeFile()))
                                .toList();
                if (!inReach.isEmpty()) {
                    parts.add(new SpatialJoin.Part(range, inReach));
                }
            }
        }
        return parts;
    }

    /** Returns the box of a range, which the file's own bounds tell, or null if it has no shape. */
    private static @Nullable Box measure(Scan range, Side side) {
        var bounds = range.aggregate(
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
