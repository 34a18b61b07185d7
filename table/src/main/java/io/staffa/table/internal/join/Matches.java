package io.staffa.table.internal.join;

import java.util.Arrays;

/** The rows of a right block that one left row is paired with, each with a distance. */
final class Matches {
    private int[] rows = new int[16];
    private double[] distances = new double[16];
    private double[] sorted = {};
    private long[] keys = {};
    private int size;

    int size() {
        return size;
    }

    int row(int match) {
        return rows[match];
    }

    double distance(int match) {
        return distances[match];
    }

    void add(int row, double distance) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
            distances = Arrays.copyOf(distances, 2 * size);
        }
        rows[size] = row;
        distances[size++] = distance;
    }

    void truncate(int most) {
        size = Math.min(size, most);
    }

    /** Sorts rows that have no distances. */
    void sortRows() {
        if (size > 1) {
            Arrays.sort(rows, 0, size);
        }
    }

    /** Sorts by distance and then by row. A distance's rank and a row fit one long, which sorts without objects. */
    void sortByDistance() {
        if (size < 2) {
            return;
        }
        if (keys.length < size) {
            keys = new long[rows.length];
            sorted = new double[rows.length];
        }
        System.arraycopy(distances, 0, sorted, 0, size);
        Arrays.sort(sorted, 0, size);
        for (int i = 0; i < size; i++) {
            keys[i] = ((long) Arrays.binarySearch(sorted, 0, size, distances[i]) << Integer.SIZE) | rows[i];
        }
        Arrays.sort(keys, 0, size);
        for (int i = 0; i < size; i++) {
            rows[i] = (int) keys[i];
            distances[i] = sorted[i];
        }
    }
}
