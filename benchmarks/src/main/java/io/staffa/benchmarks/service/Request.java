package io.staffa.benchmarks.service;

import io.staffa.benchmarks.spatial.Probe;
import java.util.List;
import java.util.SplittableRandom;

/** The arguments for any kind of work. Centres follow the places' density, and ids and categories are uniform. */
record Request(Probe centre, int id, String category) {
    static List<Request> seeded(LivePlaces places, int count) {
        SplittableRandom random = new SplittableRandom(5);
        List<String> categories = places.categories();
        return Probe.near(places.all(), count).stream()
                .map(centre -> new Request(
                        centre, random.nextInt(places.firstCount()), categories.get(random.nextInt(categories.size()))))
                .toList();
    }
}
