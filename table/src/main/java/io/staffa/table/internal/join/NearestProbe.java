package io.staffa.table.internal.join;

import io.staffa.format.GeometryVector;
import java.util.Arrays;

/** Finds the k nearest rows of one block. Chords pick the candidates, and only those are measured in metres. */
final class NearestProbe implements Matcher.Probe, BoxTree.Visitor {
    private final Block left;
    private final Block right;
    private final BoxTree tree;
    private final Matches candidates = new Matches();
    /** The least k squared chords so far, as a heap with the greatest first. */
    private final double[] chords;

    private int leftRow;
    private double limit;

    NearestProbe(Block left, Block right, int k) {
        this.left = left;
        this.right = right;
        this.tree = right.tree(() -> new BoxTree(Space.SPHERE, right, firstOfEachPlace(right, k)));
        this.chords = new double[Math.min(k, right.size())];
    }

    @Override
    public void match(int row, Matches matches) {
        leftRow = row;
        limit = Double.POSITIVE_INFINITY;
        Arrays.fill(chords, limit);
        candidates.truncate(0);
        tree.search(left, row, limit, this);
        for (int i = 0; i < candidates.size(); i++) {
            if (candidates.distance(i) <= limit) {
                matches.add(candidates.row(i), left.metres(row, right, candidates.row(i)));
            }
        }
        matches.sortByDistance();
        matches.truncate(chords.length);
    }

    @Override
    public double visit(int row, double squaredGap) {
        double chord = left.isPoint(leftRow) && right.isPoint(row)
                ? squaredGap
                : Space.squaredChord(left.metres(leftRow, right, row));
        candidates.add(row, chord);
        if (chord < chords[0]) {
            replaceGreatest(chord);
            limit = Space.widened(chords[0]);
        }
        return limit;
    }

    private void replaceGreatest(double chord) {
        int at = 0;
        for (int child = 1; child < chords.length; child = 2 * at + 1) {
            if (child + 1 < chords.length && chords[child + 1] > chords[child]) {
                child++;
            }
            if (chords[child] <= chord) {
                break;
            }
            chords[at] = chords[child];
            at = child;
        }
        chords[at] = chord;
    }

    /** Of points piled on one place only the first k can win a tie, and the others would slow every search near it. */
    private static int[] firstOfEachPlace(Block block, int k) {
        GeometryVector shapes = block.shapes();
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(block.size() + block.size() / 2);
        int[] firstRows = new int[1 << bits];
        Arrays.fill(firstRows, -1);
        int[] counts = new int[block.size()];
        int[] kept = new int[block.size()];
        int size = 0;
        for (int row = 0; row < block.size(); row++) {
            int first = row;
            if (block.isPoint(row)) {
                double x = shapes.x(row);
                double y = shapes.y(row);
                int slot = (int) (mix(mix(Double.doubleToRawLongBits(x)) + Double.doubleToRawLongBits(y))
                        >>> (Long.SIZE - bits));
                while (firstRows[slot] >= 0 && (shapes.x(firstRows[slot]) != x || shapes.y(firstRows[slot]) != y)) {
                    slot = (slot + 1) & (firstRows.length - 1);
                }
                if (firstRows[slot] < 0) {
                    firstRows[slot] = row;
                }
                first = firstRows[slot];
            }
            if (counts[first]++ < k) {
                kept[size++] = row;
            }
        }
        return Arrays.copyOf(kept, size);
    }

    private static long mix(long bits) {
        return (bits ^ (bits >>> Integer.SIZE)) * 0x9E3779B97F4A7C15L;
    }
}
