package io.staffa.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.table.TableEditor;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches, against plain loops. */
class SearchTest {
    private static final String SCHEMA = "id BIGINT NOT NULL, kind STRING, stars INT, p GEOMETRY";
    private static final double[][] TOWNS = {{2.35, 48.85}, {179.99, -16.8}, {0, 89.95}, {-70.6, -33.4}};
    private static final double RADIUS = 6_371_008.8;

    @TempDir
    Path folder;

    private final SplittableRandom random = new SplittableRandom(19);

    private record Place(long id, String kind, Integer stars, double x, double y) {
        Object[] toRow() {
            return new Object[] {id, kind, stars, Geometries.point(x, y)};
        }
    }

    /** Coarse positions, so that many places lie at exactly one. */
    private Place place(long id) {
        double[] town = TOWNS[random.nextInt(TOWNS.length)];
        double x = Math.IEEEremainder(town[0] + random.nextInt(-20, 20) / 500.0, 360);
        double y = town[1] + random.nextInt(-20, 20) / 500.0;
        return new Place(id, "k" + random.nextInt(5), random.nextInt(4) == 0 ? null : random.nextInt(6), x, y);
    }

    private static double metres(double x1, double y1, double x2, double y2) {
        double across = Math.pow(Math.sin(Math.toRadians(x2 - x1) / 2), 2);
        double up = Math.pow(Math.sin(Math.toRadians(y2 - y1) / 2), 2);
        return 2
                * RADIUS
                * Math.asin(Math.sqrt(up + Math.cos(Math.toRadians(y1)) * Math.cos(Math.toRadians(y2)) * across));
    }

    @Test
    void randomSearchesOfAChangedTableGiveWhatLoopsDo() throws IOException {
        Map<Long, Place> places = new HashMap<>();
        LongStream.range(0, 12_000).forEach(id -> places.put(id, place(id)));
        Serving.create(
                folder,
                SCHEMA,
                WriterOptions.defaults().sortBy("kd(p)").index("hash:id").blockletRows(4096),
                places.values().stream().map(Place::toRow).toList());
        for (int commit = 0; commit < 3; commit++) {
            List<Place> moved = random.longs(0, 13_000)
                    .distinct()
                    .limit(300)
                    .mapToObj(this::place)
                    .toList();
            Serving.write(
                    TableEditor.at(folder).upsert(Schema.parse(SCHEMA), List.of("id")),
                    moved.stream().map(Place::toRow).toList());
            moved.forEach(place -> places.put(place.id, place));
        }
        try (Serving node = new Serving(folder);
                PlainClient client = node.connect()) {
            assertThat(client.ask("ZCARD t")).isEqualTo((long) places.size());
            for (int round = 0; round < 300; round++) {
                check(client, places.values());
            }
        }
    }

    private void check(PlainClient client, Collection<Place> places) throws IOException {
        Place near = place(0);
        // Off the grid, so that only places at one position tie.
        double x = near.x - Math.copySign(random.nextDouble(2e-4, 8e-4), near.x);
        double y = near.y - random.nextDouble(1e-4, 1e-3);
        double size = random.nextDouble(9000);
        int count = List.of(1, 7, 50, 2000).get(random.nextInt(4));
        ToDoubleFunction<Place> distance = place -> metres(x, y, place.x, place.y);
        String area;
        Predicate<Place> inside;
        int kind = random.nextInt(3);
        if (kind == 0) {
            area = "BYRADIUS " + size / 1000 + " km";
            inside = place -> distance.applyAsDouble(place) <= size;
        } else if (kind == 1) {
            area = "BYBOX " + size / 1000 + " " + size / 2000 + " km";
            inside = place -> metres(x, y, x, place.y) <= size / 4 && metres(x, place.y, place.x, place.y) <= size / 2;
        } else {
            area = "NEAREST " + count + " km";
            inside = place -> true;
        }
        boolean isFurthestFirst = kind != 2 && random.nextInt(4) == 0;
        boolean isCounted = kind == 2 || random.nextBoolean();
        Map.Entry<String, Predicate<Place>> where = List.<Map.Entry<String, Predicate<Place>>>of(
                        Map.entry("", place -> true),
                        Map.entry(" WHERE kind = k1", place -> place.kind.equals("k1")),
                        Map.entry(
                                " WHERE stars >= 4 WHERE kind IN 2 k0 k3",
                                place -> place.stars != null && place.stars >= 4 && place.kind.matches("k[03]")),
                        Map.entry(
                                " WHERE stars ISNULL WHERE kind LIKE %2",
                                place -> place.stars == null && place.kind.equals("k2")),
                        Map.entry(" WHERE stars != 3", place -> place.stars != null && place.stars != 3))
                .get(random.nextInt(5));

        String request = "GEOSEARCH t FROMLONLAT " + x + " " + y + " " + area
                + (kind != 2 && isCounted ? " COUNT " + count : "") + (isFurthestFirst ? " DESC" : " ASC")
                + where.getKey() + " WITHCOLUMNS 2 stars kind WITHDIST";
        List<Place> expected = places.stream()
                .filter(inside.and(where.getValue()))
                .sorted(Comparator.<Place>comparingDouble(
                                place -> (isFurthestFirst ? -1 : 1) * distance.applyAsDouble(place))
                        .thenComparingLong(Place::id))
                .limit(isCounted ? count : Long.MAX_VALUE)
                .toList();
        List<?> found = client.list(request);
        assertThat(found.stream().map(hit -> ((List<?>) hit).get(0).toString()).toList())
                .as(request)
                .isEqualTo(
                        expected.stream().map(place -> Long.toString(place.id)).toList());
        for (int i = 0; i < expected.size(); i += 17) {
            List<?> hit = (List<?>) found.get(i);
            Place place = expected.get(i);
            assertThat(Double.parseDouble((String) hit.get(1)))
                    .isCloseTo(distance.applyAsDouble(place) / 1000, within(0.000_051));
            assertThat(hit.get(2))
                    .isEqualTo(Arrays.asList(place.stars == null ? null : place.stars.toString(), place.kind));
        }
    }

    @Test
    void fencesHoldAPointOrLieNearestByTheirEdge() throws IOException {
        Serving.create(
                folder,
                "id STRING, fence GEOMETRY",
                WriterOptions.defaults(),
                List.of(
                        new Object[] {"small", Geometries.box(1, 1, 2, 2)},
                        new Object[] {"large", Geometries.box(-50, -1, 3, 3)},
                        new Object[] {
                            "ring", Geometries.parse("POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))")
                        },
                        new Object[] {"none", null},
                        new Object[] {"east", Geometries.box(5, -1, 6, 1)}));
        try (Serving node = new Serving(folder);
                PlainClient client = node.connect()) {
            assertThat(client.ask("GEOSEARCH t FROMLONLAT 1.5 1.5 CONTAINING ASC"))
                    .isEqualTo(List.of("large", "small"));
            assertThat(client.ask("GEOSEARCH t FROMLONLAT 1 1.5 CONTAINING COUNT 2"))
                    .isEqualTo(List.of("large", "ring"));
            assertThat(client.ask("GEOSEARCH t FROMLONLAT 1.5 1.5 NEAREST 1 m")).isEqualTo(List.of("large"));
            assertThat(client.ask("GEOSEARCH t FROMLONLAT 7 0 NEAREST 1 km WITHDIST WITHCOORD"))
                    .isEqualTo(List.of(List.of("east", "111.1951", List.of("5.5", "0.0"))));
            assertThat(client.list("GEOSEARCH t FROMLONLAT 7 0 NEAREST 9 km")).hasSize(4);
            assertThat(client.list("GEOSEARCH t FROMLONLAT 1.5 1.5 BYRADIUS 900 km COUNT 3 ANY"))
                    .hasSize(3);
            assertThat(client.ask("ZCARD t")).isEqualTo(4L);
            assertThat(client.ask("GEOPOS t none")).isEqualTo(Collections.singletonList(null));
        }
    }

    @Test
    void aPileAtOnePositionGivesItsFirstKeysAndTooManyRowsAreRefused() throws IOException {
        Serving.create(
                folder,
                "id INT, p GEOMETRY",
                WriterOptions.defaults(),
                IntStream.range(0, 110_000)
                        .mapToObj(row -> new Object[] {110_000 - row, Geometries.point(1, 1)})
                        .toList());
        try (Serving node = new Serving(folder);
                PlainClient client = node.connect()) {
            assertThat(client.ask("GEOSEARCH t FROMLONLAT 0 0 NEAREST 3 m")).isEqualTo(List.of("1", "2", "3"));
            assertThat(client.ask("GEOSEARCH t FROMLONLAT 1 1 BYRADIUS 1 m"))
                    .asString()
                    .startsWith("-ERR the search finds over 100000 rows");
        }
    }
}
