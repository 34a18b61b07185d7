package io.staffa.table.internal.change;

import io.staffa.format.Schema;
import io.staffa.format.internal.order.Axes;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.table.internal.log.LogSplits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Finds the sets of files whose boxes overlap much: of two, one has half its volume or more inside the other. */
final class BoxClusters {
    private static final double MUCH = 0.5;
    /** Bounds are kept within this, so that lengths are finite. */
    private static final double FAR = Double.MAX_VALUE / 2;

    private record FileBox(int member, double[] lows, double[] highs) {
        double shareInside(FileBox other) {
            double share = 1;
            for (int axis = 0; axis < lows.length; axis++) {
                double common = Math.min(highs[axis], other.highs[axis]) - Math.max(lows[axis], other.lows[axis]);
                share *= common < 0 ? 0 : highs[axis] == lows[axis] ? 1 : common / (highs[axis] - lows[axis]);
            }
            return share;
        }
    }

    private BoxClusters() {}

    /** Returns the sets in the order of their first files. Pairs that are already apart never join one. */
    static List<List<Integer>> of(LogSplits table, Axes axes, BiPredicate<Integer, Integer> alreadyApart) {
        int[] files = table.everyFile();
        List<FileBox> boxes = Arrays.stream(files)
                .mapToObj(member -> boxOf(member, table, axes))
                .sorted(Comparator.comparingDouble(box -> box.lows[0]))
                .toList();
        int[] leaders = RadixSort.identity(Arrays.stream(files).max().orElse(-1) + 1);
        for (int i = 0; i < boxes.size(); i++) {
            FileBox box = boxes.get(i);
            for (int j = i + 1; j < boxes.size() && boxes.get(j).lows[0] <= box.highs[0]; j++) {
                FileBox other = boxes.get(j);
                if (Math.max(box.shareInside(other), other.shareInside(box)) >= MUCH
                        && !alreadyApart.test(box.member, other.member)) {
                    int leader = leaderOf(leaders, box.member);
                    leaders[leaderOf(leaders, other.member)] = leader;
                }
            }
        }
        Map<Integer, List<Integer>> clusters = new LinkedHashMap<>();
        for (int member : files) {
            clusters.computeIfAbsent(leaderOf(leaders, member), leader -> new ArrayList<>())
                    .add(member);
        }
        return List.copyOf(clusters.values());
    }

    private static int leaderOf(int[] leaders, int member) {
        int at = member;
        while (leaders[at] != at) {
            leaders[at] = leaders[leaders[at]];
            at = leaders[at];
        }
        return at;
    }

    /** A file with no values lies at the far end, where its rows are partitioned to. */
    private static FileBox boxOf(int member, LogSplits table, Axes axes) {
        Schema schema = table.schema();
        if (axes.geometry()) {
            Box box = Box.of(table::bounds, schema.firstFieldOf(axes.columns()[0]), member, false);
            return box == null
                    ? new FileBox(member, new double[] {FAR, FAR}, new double[] {FAR, FAR})
                    : new FileBox(member, new double[] {near(box.west()), near(box.south())}, new double[] {
                        near(box.east()), near(box.north())
                    });
        }
        FileBox box = new FileBox(member, new double[axes.count()], new double[axes.count()]);
        for (int axis = 0; axis < axes.count(); axis++) {
            Statistics bounds = table.bounds(axes.columns()[axis]);
            box.lows[axis] = bounds.isAllNull(member) ? FAR : near(Axes.number(bounds.mins(), member));
            box.highs[axis] = bounds.isAllNull(member) ? FAR : near(Axes.number(bounds.maxes(), member));
        }
        return box;
    }

    private static double near(double bound) {
        return Double.isNaN(bound) ? FAR : Math.max(-FAR, Math.min(FAR, bound));
    }
}
