package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shops and districts of a made-up town, the same on every run. */
final class SampleTown {
    static final int SHOPS = 20_000;
    static final double LONGITUDE = -4.25;
    static final double LATITUDE = 55.86;

    private static final long SEED = 1829;
    private static final double KM_PER_DEGREE = 111.2;
    private static final int ROADS = 7;
    private static final double RING_KM = 2;
    private static final int RINGS = 3;
    private static final int CORNERS_PER_SIDE = 8;
    private static final List<String> CATEGORIES =
            List.of("bakery", "bookshop", "cafe", "florist", "grocer", "pharmacy", "pub", "tailor");
    private static final List<String> OWNERS =
            List.of("Ailsa", "Bram", "Catriona", "Dougal", "Effie", "Fergus", "Greer", "Hamish", "Isla", "Jura");
    private static final List<String> RING_NAMES = List.of("Inner", "Middle", "Outer");
    private static final List<String> SECTOR_NAMES =
            List.of("Kiln", "Moor", "Orchard", "Harbour", "Abbey", "Forge", "Meadow");

    static final int DISTRICTS = RINGS * ROADS;

    private SampleTown() {}

    /** Half of the shops line the roads out of the centre, and the others lie between them. */
    static void writeShops(Location file) {
        Random random = new Random(SEED);
        SampleCsv.write(file, "id,name,category,stars,place", SHOPS, id -> {
            String category = CATEGORIES.get(random.nextInt(CATEGORIES.size()));
            String name = OWNERS.get(random.nextInt(OWNERS.size())) + "'s " + category;
            double km = RINGS * RING_KM * (1 - Math.sqrt(random.nextDouble())) + 0.1;
            double road = random.nextBoolean()
                    ? random.nextInt(ROADS) + 0.08 * random.nextGaussian() / km
                    : ROADS * random.nextDouble();
            return id + "," + name + "," + category + "," + (1 + random.nextInt(5)) + ",POINT (" + position(km, road)
                    + ")";
        });
    }

    /** A district lies between two roads and two rings. */
    static void writeDistricts(Location file) {
        SampleCsv.write(file, "id,name,area", DISTRICTS, id -> {
            int ring = (id - 1) / ROADS;
            int road = (id - 1) % ROADS;
            double near = ring * RING_KM;
            double far = near + RING_KM;
            String outline = Stream.of(
                            side(near, road, far, road),
                            side(far, road, far, road + 1),
                            side(far, road + 1, near, road + 1),
                            ring == 0 ? "" : side(near, road + 1, near, road),
                            position(near, road))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
            return id + "," + RING_NAMES.get(ring) + " " + SECTOR_NAMES.get(road) + ",\"POLYGON ((" + outline + "))\"";
        });
    }

    /** Leaves out its last corner, which starts the next side. */
    private static String side(double fromKm, double fromRoad, double toKm, double toRoad) {
        return IntStream.range(0, CORNERS_PER_SIDE)
                .mapToDouble(corner -> (double) corner / CORNERS_PER_SIDE)
                .mapToObj(part -> position(fromKm + part * (toKm - fromKm), fromRoad + part * (toRoad - fromRoad)))
                .collect(Collectors.joining(", "));
    }

    /** Returns the longitude and latitude so far out along a road, whose number may have a fraction. The roads wind. */
    private static String position(double km, double road) {
        double angle = 2 * Math.PI * road / ROADS + 0.15 * Math.sin(km);
        double east = 1.4 * km * Math.cos(angle) / KM_PER_DEGREE / Math.cos(Math.toRadians(LATITUDE));
        double north = km * Math.sin(angle) / KM_PER_DEGREE;
        return Math.round((LONGITUDE + east) * 1e6) / 1e6 + " " + Math.round((LATITUDE + north) * 1e6) / 1e6;
    }
}
