package io.staffa.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;

/** Points in memory. A row is its position here, as {@code id}, with a longitude, a latitude and some texts. */
public final class Places {
    private static final int CLUSTERS = 200;
    private static final double CLUSTER_DEVIATION_DEGREES = 0.1;
    private static final int CATEGORIES = 50;

    private final double[] longitudes;
    private final double[] latitudes;
    private final List<String> textColumns;
    private final byte[][][] texts;

    /** Creates rows that are yet to be {@link #set}. */
    public Places(int count, List<String> textColumns) {
        this.longitudes = new double[count];
        this.latitudes = new double[count];
        this.textColumns = textColumns;
        this.texts = new byte[textColumns.size()][count][];
    }

    /** Returns seeded points in Gaussian clusters, in no order. */
    public static Places clustered(int count) {
        SplittableRandom random = new SplittableRandom(3);
        double[] longitudes = random.doubles(CLUSTERS, -170, 170).toArray();
        double[] latitudes = random.doubles(CLUSTERS, -55, 55).toArray();
        Places places = new Places(count, List.of("name", "category"));
        for (int id = 0; id < count; id++) {
            int cluster = random.nextInt(CLUSTERS);
            places.set(
                    id,
                    random.nextGaussian(longitudes[cluster], CLUSTER_DEVIATION_DEGREES),
                    random.nextGaussian(latitudes[cluster], CLUSTER_DEVIATION_DEGREES),
                    "Place " + Integer.toString(random.nextInt(Integer.MAX_VALUE), Character.MAX_RADIX),
                    "category " + random.nextInt(CATEGORIES));
        }
        return places;
    }

    public void set(int id, double longitude, double latitude, String... values) {
        longitudes[id] = longitude;
        latitudes[id] = latitude;
        for (int column = 0; column < texts.length; column++) {
            texts[column][id] = values[column].getBytes(UTF_8);
        }
    }

    public void move(int id, double longitude, double latitude) {
        longitudes[id] = longitude;
        latitudes[id] = latitude;
    }

    public int count() {
        return longitudes.length;
    }

    public double longitude(int id) {
        return longitudes[id];
    }

    public double latitude(int id) {
        return latitudes[id];
    }

    public List<String> textColumns() {
        return textColumns;
    }

    public byte[] text(int column, int id) {
        return texts[column][id];
    }

    /** Returns the sum of a row's id, the bits of its coordinates, and the checksums of its texts. */
    public long checksum(int id) {
        long sum = id + Double.doubleToRawLongBits(longitudes[id]) + Double.doubleToRawLongBits(latitudes[id]);
        for (byte[][] column : texts) {
            sum += checksum(column[id], 0, column[id].length);
        }
        return sum;
    }

    public static long checksum(byte[] text, int from, int length) {
        long hash = length;
        for (int i = from; i < from + length; i++) {
            hash = 31 * hash + text[i];
        }
        return hash;
    }
}
