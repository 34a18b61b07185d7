package io.staffa.table.internal.join;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A KD tree over rows of a block, packed in arrays, in which each node has its measured box. Not thread-safe. */
final class BoxTree {
    private static final int LEAF_ROWS = 16;
    private static final int SAMPLE = 7;

    /** Takes the rows that a search finds. */
    interface Visitor {
        /** Takes a row and the square of its box's distance, and returns the limit for the rest of the search. */
        double visit(int row, double squaredGap);
    }

    private final Space space;
    private final int[] rows;
    /** The rows' boxes in the tree's order. If all are points, each has one corner. */
    private final double[] entries;

    private final int stride;
    private final double[] query = new double[Space.BOX];
    private final double[] sample = new double[SAMPLE];
    private final int[] sampled = new int[SAMPLE];
    private final SplittableRandom random = new SplittableRandom(0);
    private double[] boxes;
    /** For each node, the first of its two adjacent children, and the entry at which the second starts. */
    private int[] links;

    private int nodes = 1;
    private double limit;

    BoxTree(Space space, Block block) {
        this(space, block, IntStream.range(0, block.size()).toArray());
    }

    /** Builds the tree of some rows, one at least, and keeps their array. */
    BoxTree(Space space, Block block, int[] rows) {
        this.space = space;
        this.rows = rows;
        this.stride = block.hasOnlyPoints() ? Space.AXES : Space.BOX;
        this.entries = new double[rows.length * stride];
        for (int entry = 0; entry < rows.length; entry++) {
            space.place(block, rows[entry], query);
            System.arraycopy(query, 0, entries, entry * stride, stride);
        }
        int expectedNodes = 4 * (rows.length / LEAF_ROWS + 1);
        this.boxes = new double[expectedNodes * Space.BOX];
        this.links = new int[expectedNodes * 2];
        build(0, 0, rows.length);
    }

    /** Visits the rows whose boxes are within a squared distance of a row of another block, nearer nodes first. */
    void search(Block block, int row, double squaredLimit, Visitor visitor) {
        space.place(block, row, query);
        limit = squaredLimit;
        if (gapToNode(0) <= limit) {
            search(0, 0, rows.length, visitor);
        }
    }

    /** Replaces a list by the rows that such a search finds, in order. */
    void collect(Block block, int row, double squaredLimit, Matches found) {
        found.truncate(0);
        search(block, row, squaredLimit, (candidate, gap) -> {
            found.add(candidate, 0);
            return squaredLimit;
        });
        found.sortRows();
    }

    private void search(int node, int from, int to, Visitor visitor) {
        if (to - from <= LEAF_ROWS) {
            for (int entry = from; entry < to; entry++) {
                double gap = gap(entries, entry * stride, (entry + 1) * stride - Space.AXES);
                if (gap <= limit) {
                    limit = visitor.visit(rows[entry], gap);
                }
            }
            return;
        }
        int low = links[2 * node];
        int middle = links[2 * node + 1];
        double lowGap = gapToNode(low);
        double highGap = gapToNode(low + 1);
        if (highGap < lowGap && highGap <= limit) {
            search(low + 1, middle, to, visitor);
        }
        if (lowGap <= limit) {
            search(low, from, middle, visitor);
        }
        if (highGap >= lowGap && highGap <= limit) {
            search(low + 1, middle, to, visitor);
        }
    }

    private double gapToNode(int node) {
        return gap(boxes, node * Space.BOX, node * Space.BOX + Space.AXES);
    }

    private double gap(double[] corners, int least, int most) {
        double x = gap(corners[least] - query[3], query[0] - corners[most]);
        double y = gap(corners[least + 1] - query[4], query[1] - corners[most + 1]);
        double z = gap(corners[least + 2] - query[5], query[2] - corners[most + 2]);
        return x * x + y * y + z * z;
    }

    private static double gap(double before, double after) {
        return Math.max(0, Math.max(before, after));
    }

    private void build(int node, int from, int to) {
        if (to - from <= LEAF_ROWS) {
            enclose(node, entries, from, to, stride);
            return;
        }
        int low = nodes;
        nodes += 2;
        if (2 * nodes > links.length) {
            links = Arrays.copyOf(links, 3 * nodes);
            boxes = Arrays.copyOf(boxes, links.length / 2 * Space.BOX);
        }
        int middle = split(from, to);
        links[2 * node] = low;
        links[2 * node + 1] = middle;
        build(low, from, middle);
        build(low + 1, middle, to);
        enclose(node, boxes, low, low + 2, Space.BOX);
    }

    private void enclose(int node, double[] parts, int from, int to, int width) {
        for (int axis = 0; axis < Space.AXES; axis++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int part = from; part < to; part++) {
                least = Math.min(least, parts[part * width + axis]);
                most = Math.max(most, parts[(part + 1) * width - Space.AXES + axis]);
            }
            boxes[node * Space.BOX + axis] = least;
            boxes[node * Space.BOX + Space.AXES + axis] = most;
        }
    }

    /** Divides entries in one pass, at a sample's median. Equal ones go to both halves, so a pile stays balanced. */
    private int split(int from, int to) {
        int step = (to - from) / SAMPLE;
        int offset = random.nextInt(step);
        for (int i = 0; i < SAMPLE; i++) {
            sampled[i] = (from + i * step + offset) * stride;
        }
        int axis = widestSampledAxis();
        for (int i = 0; i < SAMPLE; i++) {
            sample[i] = entries[sampled[i] + axis];
        }
        Arrays.sort(sample);
        double pivot = sample[SAMPLE / 2];
        int low = from;
        int high = to - 1;
        while (true) {
            while (entries[low * stride + axis] < pivot) {
                low++;
            }
            while (entries[high * stride + axis] > pivot) {
                high--;
            }
            if (low >= high) {
                return low;
            }
            swap(low++, high--);
        }
    }

    private int widestSampledAxis() {
        int widest = 0;
        double greatestWidth = 0;
        for (int axis = 0; axis < Space.AXES; axis++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            for (int at : sampled) {
                least = Math.min(least, entries[at + axis]);
                most = Math.max(most, entries[at + axis]);
            }
            if (most - least > greatestWidth) {
                greatestWidth = most - least;
                widest = axis;
            }
        }
        return widest;
    }

    private void swap(int one, int other) {
        int row = rows[one];
        rows[one] = rows[other];
        rows[other] = row;
        for (int i = 0; i < stride; i++) {
            double value = entries[one * stride + i];
            entries[one * stride + i] = entries[other * stride + i];
            entries[other * stride + i] = value;
        }
    }
}
