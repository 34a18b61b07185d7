package io.staffa.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.staffa.format.internal.spatial.Sphere;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

class FarLongitudesTest {
    @Test
    void measuresAnEdgeThatCirclesTheGlobeManyTimes() throws ParseException {
        for (String far : new String[] {"1000", "1e15", "1.7e308"}) {
            assertThat(metres(5, 0, "LINESTRING (-" + far + " 10, " + far + " 10)"))
                    .isCloseTo(10 * Sphere.METRES_PER_DEGREE, within(1e-3));
        }
        assertThat(metres(5, 0, "LINESTRING (-1e15 -10, 1e15 30)")).isCloseTo(0, within(1e-3));
    }

    @Test
    void wholeTurnsDoNotChangeADistance() throws ParseException {
        assertThat(metres(5, 3, "LINESTRING (720 10, 740 -20)"))
                .isCloseTo(metres(5, 3, "LINESTRING (0 10, 20 -20)"), within(1e-3));
        assertThat(metres(5, 3, "LINESTRING (730 10, 730 -20)"))
                .isCloseTo(metres(5, 3, "LINESTRING (10 10, 10 -20)"), within(1e-3));
        assertThat(metres(725, 5, "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))")).isZero();
        assertThat(metres(5, 5, "POLYGON ((720 0, 730 0, 730 10, 720 10, 720 0))"))
                .isZero();
    }

    private static double metres(double longitude, double latitude, String shape) throws ParseException {
        return new Sphere(longitude, latitude).metresTo(new WKTReader().read(shape));
    }
}
