package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;

/** The right answers for one probe, from a loop over every place. */
public final class BruteForce {
    /** Holds the box and the circle, with room for a peer's rounding. */
    private static final double NEIGHBOURHOOD_METRES = Probe.RADIUS_METRES + 10;

    private static final double DEGREES_PER_METRE = Math.toDegrees(1 / Probe.EARTH_METRES);

    private final Places places;
    private final Probe probe;
    private final List<Integer> neighbourhood = new ArrayList<>();
    private final double[] nearestMetres;

    BruteForce(Places places, Probe probe) {
        this(places, probe, place -> true);
    }

    /** Looks only at some of the places. */
    public BruteForce(Places places, Probe probe, IntPredicate counts) {
        this.places = places;
        this.probe = probe;
        PriorityQueue<Double> nearest = new PriorityQueue<>(Comparator.reverseOrder());
        double band = Double.POSITIVE_INFINITY;
        for (int place = 0; place < places.count(); place++) {
            // No place is nearer than its difference in latitude.
            if (Math.abs(places.latitude(place) - probe.latitude()) > band || !counts.test(place)) {
                continue;
            }
            double metres = probe.metresTo(places, place);
            if (metres <= NEIGHBOURHOOD_METRES) {
                neighbourhood.add(place);
            }
            nearest.add(metres);
            if (nearest.size() > Probe.NEAREST) {
                nearest.remove();
                band = Math.max(NEIGHBOURHOOD_METRES, nearest.element()) * DEGREES_PER_METRE;
            }
        }
        nearestMetres = nearest.stream().mapToDouble(metres -> metres).sorted().toArray();
    }

    IntStream inBox(double marginDegrees) {
        Envelope box = probe.box();
        box.expandBy(marginDegrees);
        return where(place -> box.contains(places.longitude(place), places.latitude(place)));
    }

    public IntStream inCircle(double marginMetres) {
        return where(place -> probe.metresTo(places, place) <= Probe.RADIUS_METRES + marginMetres);
    }

    IntStream inDiamond() {
        return where(place -> Math.abs(places.longitude(place) - probe.longitude())
                        + Math.abs(places.latitude(place) - probe.latitude())
                <= Probe.HALF_BOX_DEGREES);
    }

    /** Compares distances and not ids, as places may tie. */
    public boolean areNearest(int[] found, double marginMetres) {
        double[] metres = Arrays.stream(found)
                .distinct()
                .mapToDouble(place -> probe.metresTo(places, place))
                .sorted()
                .toArray();
        return found.length == nearestMetres.length
                && metres.length == found.length
                && IntStream.range(0, found.length).allMatch(i -> metres[i] <= nearestMetres[i] + marginMetres);
    }

    private IntStream where(IntPredicate test) {
        return neighbourhood.stream().mapToInt(place -> place).filter(test);
    }
}
