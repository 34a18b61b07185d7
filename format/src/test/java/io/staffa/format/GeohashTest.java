package io.staffa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

class GeohashTest {
    @Test
    void encodesKnownPlacesAndEdges() {
        assertThat(Geohash.encode(10.40744, 57.64911, 11)).isEqualTo("u4pruydqqvj");
        assertThat(Geohash.encode(-5.6, 42.6, 5)).isEqualTo("ezs42");
        assertThat(Geohash.encode(180, 90, 12)).isEqualTo("zzzzzzzzzzzz");
        assertThat(Geohash.encode(-180, -90, 3)).isEqualTo("000");
        assertThat(Geohash.encode(-0.0, 0, 3)).isEqualTo("s00");
        assertThat(Geohash.encode(-Double.MIN_VALUE, -Double.MIN_VALUE, 3)).isEqualTo("7zz");
        assertThat((Object) Geohash.decode("S")).isEqualTo(new Envelope(0, 45, 0, 45));
    }

    @Test
    void neighboursWrapAndStopAtThePoles() {
        assertThat(Geohash.neighbours("s")).containsExactly("u", "v", "t", "m", "k", "7", "e", "g");
        assertThat(Geohash.neighbours("z")).containsExactly("b", "8", "x", "w", "y");
        assertThat(Geohash.neighbours("0")).containsExactly("2", "3", "1", "p", "r");
    }

    @Test
    void aCoveringHoldsEveryPlaceInItsCircle() {
        Random random = new Random(7);
        for (int circle = 0; circle < 60; circle++) {
            double x = circle % 2 == 0 ? 180 - random.nextInt(3) : random.nextDouble(-180, 180);
            double y = circle % 3 == 0 ? 90 - random.nextInt(9) : random.nextDouble(-90, 90);
            double metres = Math.pow(10, random.nextDouble(5, 7.4));
            List<String> cells = Geohash.covering(x, y, metres, 2);
            assertThat(cells).isSorted().doesNotHaveDuplicates().contains(Geohash.encode(x, y, 2));
            Set<String> sampled = new HashSet<>();
            for (int longitude = -180; longitude <= 180; longitude += 3) {
                for (int latitude = -90; latitude <= 90; latitude += 2) {
                    if (Geometries.distanceSphere(x, y, longitude, latitude) <= metres) {
                        sampled.add(Geohash.encode(longitude, latitude, 2));
                    }
                }
            }
            assertThat(new HashSet<>(cells).containsAll(sampled)).isTrue();
            assertThat(cells).allMatch(cell -> {
                Coordinate centre = Geohash.decode(cell).centre();
                return Geometries.distanceSphere(x, y, centre.x, centre.y) <= metres + 700_000;
            });
        }
        assertThat(Geohash.covering(0, 90, 1, 2)).hasSize(32);
        assertThat(Geohash.covering(180, 10, 1, 1)).containsExactly("8", "x");
    }

    @Test
    void refusesWhatHasNoAnswer() {
        assertThatThrownBy(() -> Geohash.covering(0, 90, 1, 12)).hasMessageContaining("shorter length");
        assertThatThrownBy(() -> Geohash.decode("ua")).hasMessageContaining("not a geohash");
        assertThatThrownBy(() -> Geohash.encode(Double.NaN, 0, 5)).hasMessageContaining("no geohash");
        assertThatThrownBy(() -> Geohash.encode(0, 0, 13)).hasMessageContaining("from 1 to 12");
    }
}
