package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.index.strtree.ItemDistance;
import org.locationtech.jts.index.strtree.STRtree;

/** Joins of rows that are already in memory. Each builds a JTS tree on one side and probes it with the other. */
record TreeJoins(List<Probe> probes, List<Geometry> diamonds, Places places) {
    private record Candidate(int place, double metres) {}

    Pairs withinByTreeOfPlaces() {
        STRtree tree = treeOfPlaces();
        Pairs pairs = new Pairs();
        for (Probe probe : probes) {
            tree.query(around(probe, Probe.RADIUS_METRES), place -> addIfWithin(probe, (Integer) place, pairs));
        }
        return pairs;
    }

    Pairs withinByTreeOfProbes() {
        STRtree tree = new STRtree();
        probes.forEach(probe -> tree.insert(around(probe, Probe.RADIUS_METRES), probe));
        Pairs pairs = new Pairs();
        for (int id = 0; id < places.count(); id++) {
            int place = id;
            tree.query(at(place), probe -> addIfWithin((Probe) probe, place, pairs));
        }
        return pairs;
    }

    Pairs intersectingByTreeOfPlaces() {
        STRtree tree = treeOfPlaces();
        Pairs pairs = new Pairs();
        for (Probe probe : probes) {
            tree.query(probe.box(), place -> addIfInside(probe, (Integer) place, pairs));
        }
        return pairs;
    }

    Pairs intersectingByTreeOfProbes() {
        STRtree tree = new STRtree();
        probes.forEach(probe -> tree.insert(probe.box(), probe));
        Pairs pairs = new Pairs();
        for (int id = 0; id < places.count(); id++) {
            int place = id;
            tree.query(at(place), probe -> addIfInside((Probe) probe, place, pairs));
        }
        return pairs;
    }

    /** The tree finds the nearest in degrees, which only bounds a second search for the nearest on the sphere. */
    Pairs nearest() {
        STRtree tree = treeOfPlaces();
        ItemDistance planar = (a, b) -> ((Envelope) a.getBounds()).distance((Envelope) b.getBounds());
        Pairs pairs = new Pairs();
        for (Probe probe : probes) {
            double reach = 0;
            for (Object place : tree.nearestNeighbour(around(probe, 0), probe, planar, Probe.NEAREST)) {
                reach = Math.max(reach, probe.metresTo(places, (Integer) place));
            }
            List<Candidate> candidates = new ArrayList<>();
            tree.query(
                    around(probe, reach),
                    place -> candidates.add(new Candidate((Integer) place, probe.metresTo(places, (Integer) place))));
            candidates.sort(Comparator.comparingDouble(Candidate::metres));
            for (int i = 0; i < Math.min(Probe.NEAREST, candidates.size()); i++) {
                pairs.add(probe.id(), candidates.get(i).place());
            }
        }
        return pairs;
    }

    private void addIfWithin(Probe probe, int place, Pairs pairs) {
        if (probe.metresTo(places, place) <= Probe.RADIUS_METRES) {
            pairs.add(probe.id(), place);
        }
    }

    private void addIfInside(Probe probe, int place, Pairs pairs) {
        Coordinate position = new Coordinate(places.longitude(place), places.latitude(place));
        if (SimplePointInAreaLocator.isContained(position, diamonds.get(probe.id()))) {
            pairs.add(probe.id(), place);
        }
    }

    private STRtree treeOfPlaces() {
        STRtree tree = new STRtree();
        for (int place = 0; place < places.count(); place++) {
            tree.insert(at(place), place);
        }
        return tree;
    }

    private Envelope at(int place) {
        return new Envelope(
                places.longitude(place), places.longitude(place), places.latitude(place), places.latitude(place));
    }

    /** Returns a box round a circle. One that meets a pole or the antimeridian takes every longitude. */
    private static Envelope around(Probe probe, double metres) {
        double angle = metres / Probe.EARTH_METRES * (1 + 1e-6);
        double north = Math.toDegrees(angle);
        double east = Math.abs(probe.latitude()) + north >= 90
                ? 360
                : Math.toDegrees(Math.asin(Math.sin(angle) / Math.cos(Math.toRadians(probe.latitude()))));
        Envelope box = new Envelope(new Coordinate(probe.longitude(), probe.latitude()));
        box.expandBy(Math.abs(probe.longitude()) + east > 180 ? 360 : east, north);
        return box;
    }
}
