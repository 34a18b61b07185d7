package io.staffa.format.internal.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SphereTest {
    @Test
    void shortDistancesHaveEveryDigitOfThePlainFormula() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 5000; trial++) {
            double latitude = random.nextDouble(-85, 85);
            double reach = Math.pow(10, random.nextDouble(-7, 0.5));
            double x = random.nextDouble(-reach, reach);
            double y = latitude + random.nextDouble(-reach, reach);
            double haversine = Math.pow(Math.sin(Math.toRadians(y - latitude) / 2), 2)
                    + Math.cos(Math.toRadians(latitude))
                            * Math.cos(Math.toRadians(y))
                            * Math.pow(Math.sin(Math.toRadians(x) / 2), 2);
            assertThat(new Sphere(0, latitude).metresTo(x, y))
                    .isCloseTo(2 * Sphere.RADIUS * Math.asin(Math.sqrt(haversine)), withinPercentage(1e-13));
        }
    }
}
