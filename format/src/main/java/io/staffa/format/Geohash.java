package io.staffa.format;

import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Sphere;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.locationtech.jts.geom.Envelope;

/**
 * Geohashes, which name the cells of a grid over longitude and latitude. A cell has its west and south edges, and its
 * others only at 180° and 90°, so each place lies in one cell of each length. Hashes are read in either letter case.
 */
public final class Geohash {
    /** The length of the longest hash, whose cell is under four centimetres wide. */
    public static final int MAX_LENGTH = 12;
    /** The most cells that the box around a circle may span in {@link #covering}. */
    public static final int MAX_COVERING_CELLS = 1_000_000;

    private static final String DIGITS = "0123456789bcdefghjkmnpqrstuvwxyz";
    private static final int DIGIT_BITS = 5;
    private static final double SLACK_DEGREES = 1e-9;
    private static final int[][] COMPASS = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

    private Geohash() {}

    /**
     * Returns the hash of a place.
     *
     * @throws StaffaException if the longitude is not from -180 to 180, or the latitude from -90 to 90
     */
    public static String encode(double longitude, double latitude, int length) {
        requirePlace(longitude, latitude);
        requireLength(length);
        return new Cell(Axis.across(length).step(longitude), Axis.along(length).step(latitude), length).hash();
    }

    /** Returns a cell's box. */
    public static Envelope decode(String hash) {
        return Cell.parse(hash).box().toEnvelope();
    }

    /** Returns the eight cells around one, clockwise from the north. They wrap at 180°, and none lies past a pole. */
    public static List<String> neighbours(String hash) {
        Cell cell = Cell.parse(hash);
        List<String> around = new ArrayList<>();
        for (int[] direction : COMPASS) {
            long row = cell.row + direction[1];
            if (row >= 0 && row < Axis.along(cell.length).steps) {
                long column = Math.floorMod(cell.column + direction[0], Axis.across(cell.length).steps);
                around.add(new Cell(column, row, cell.length).hash());
            }
        }
        return List.copyOf(around);
    }

    /**
     * Returns, in ascending order, the cells of one length that come within some metres of a place on the sphere.
     *
     * @throws StaffaException if the box around the circle spans more than {@link #MAX_COVERING_CELLS}
     */
    public static List<String> covering(double longitude, double latitude, double metres, int length) {
        requirePlace(longitude, latitude);
        requireLength(length);
        if (!(metres >= 0)) {
            throw new StaffaException("A circle's radius must be 0 metres or more, not " + metres);
        }
        Axis across = Axis.across(length);
        Axis along = Axis.along(length);
        double radius = metres / Sphere.METRES_PER_DEGREE + SLACK_DEGREES;
        long south = along.step(Math.max(-90, latitude - radius));
        long north = along.step(Math.min(90, latitude + radius));
        double sine = Math.sin(Math.toRadians(radius)) / Math.cos(Math.toRadians(latitude));
        double reach = Math.abs(latitude) + radius >= 90 || sine >= 1 ? 180 : Math.toDegrees(Math.asin(sine));
        long west = across.unboundedStep(longitude - reach);
        long columns = Math.min(across.steps, across.unboundedStep(longitude + reach) - west + 1);
        if (columns * (north - south + 1) > MAX_COVERING_CELLS) {
            throw new StaffaException("A circle of " + metres + " metres spans more than " + MAX_COVERING_CELLS
                    + " geohashes of length " + length + ". Choose a shorter length");
        }
        Sphere centre = new Sphere(longitude, latitude);
        List<String> cells = new ArrayList<>();
        for (long row = south; row <= north; row++) {
            for (long column = west; column < west + columns; column++) {
                Cell cell = new Cell(Math.floorMod(column, across.steps), row, length);
                if (centre.leastTo(cell.box()) <= metres) {
                    cells.add(cell.hash());
                }
            }
        }
        Collections.sort(cells);
        return Collections.unmodifiableList(cells);
    }

    /**
     * Returns the filter of the points in a GEOMETRY column whose hash starts with a prefix. Other shapes, and points
     * beyond 180°, have no hash and do not match.
     */
    public static Filter filter(String column, String prefix) {
        Box box =
                prefix.isEmpty() ? new Cell(0, 0, 0).box() : Cell.parse(prefix).box();
        return Filter.and(
                Filter.inBox(column, box.west(), box.south(), box.east(), box.north()),
                Filter.isNull(column + ".x_max"),
                box.east() < 180 ? Filter.less(column + ".x", box.east()) : Filter.all(),
                box.north() < 90 ? Filter.less(column + ".y", box.north()) : Filter.all());
    }

    private static void requirePlace(double longitude, double latitude) {
        if (!(Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90)) {
            throw new StaffaException("(" + longitude + ", " + latitude
                    + ") has no geohash, which needs a longitude from -180 to 180 and a latitude from -90 to 90");
        }
    }

    private static void requireLength(int length) {
        if (length < 1 || length > MAX_LENGTH) {
            throw new StaffaException("A geohash has from 1 to " + MAX_LENGTH + " characters, not " + length);
        }
    }

    /** The range from {@code -end} to {@code end} in equal steps, whose edges are exact as doubles. */
    private record Axis(double end, long steps) {
        static Axis across(int length) {
            return new Axis(180, 1L << ((length * DIGIT_BITS + 1) / 2));
        }

        static Axis along(int length) {
            return new Axis(90, 1L << (length * DIGIT_BITS / 2));
        }

        double edge(long step) {
            return step * (2 * end / steps) - end;
        }

        long step(double degrees) {
            return Math.min(steps - 1, unboundedStep(degrees));
        }

        long unboundedStep(double degrees) {
            long step = (long) Math.floor((degrees + end) / (2 * end / steps));
            // The sum may round up onto an edge.
            return degrees < edge(step) ? step - 1 : step;
        }
    }

    /** A hash's bits are those of its column and its row in turn. */
    private record Cell(long column, long row, int length) {
        static Cell parse(String hash) {
            requireLength(hash.length());
            long[] steps = new long[2];
            for (int at = 0; at < hash.length(); at++) {
                char letter = hash.charAt(at);
                int digit = letter > 'z' ? -1 : DIGITS.indexOf(Character.toLowerCase(letter));
                if (digit < 0) {
                    throw new StaffaException(
                            "\"" + hash + "\" is not a geohash, which has digits and letters but a, i, l and o");
                }
                for (int bit = 0; bit < DIGIT_BITS; bit++) {
                    int axis = (at * DIGIT_BITS + bit) % 2;
                    steps[axis] = steps[axis] * 2 + ((digit >> (DIGIT_BITS - 1 - bit)) & 1);
                }
            }
            return new Cell(steps[0], steps[1], hash.length());
        }

        String hash() {
            char[] letters = new char[length];
            long[] steps = {column, row};
            for (int at = length - 1; at >= 0; at--) {
                int digit = 0;
                for (int bit = DIGIT_BITS - 1; bit >= 0; bit--) {
                    int axis = (at * DIGIT_BITS + bit) % 2;
                    digit |= (int) (steps[axis] & 1) << (DIGIT_BITS - 1 - bit);
                    steps[axis] >>= 1;
                }
                letters[at] = DIGITS.charAt(digit);
            }
            return new String(letters);
        }

        Box box() {
            Axis across = Axis.across(length);
            Axis along = Axis.along(length);
            return new Box(across.edge(column), along.edge(row), across.edge(column + 1), along.edge(row + 1));
        }
    }
}
