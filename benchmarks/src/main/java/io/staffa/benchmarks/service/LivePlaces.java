package io.staffa.benchmarks.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.benchmarks.data.Places;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The rows that every server should hold, as they are moved, inserted and deleted. */
final class LivePlaces {
    private final Places all;
    private final int firstCount;
    private final List<String> categories;
    private final BitSet present = new BitSet();
    private int nextId;

    /** The spare places are absent until they are inserted. */
    LivePlaces(int count, int spare) {
        this.all = Places.clustered(count + spare);
        this.firstCount = count;
        this.categories =
                IntStream.range(0, count).mapToObj(this::category).distinct().toList();
        this.nextId = count;
        present.set(0, count);
    }

    /** Returns the absent places too. */
    Places all() {
        return all;
    }

    int firstCount() {
        return firstCount;
    }

    List<String> categories() {
        return categories;
    }

    boolean has(int id) {
        return present.get(id);
    }

    int count() {
        return present.cardinality();
    }

    /** Returns the id of the new row, which no row has had before. */
    int insert() {
        if (nextId == all.count()) {
            throw new IllegalStateException("The feed has used up its spare places");
        }
        present.set(nextId);
        return nextId++;
    }

    void delete(int id) {
        present.clear(id);
    }

    String name(int id) {
        return new String(all.text(0, id), UTF_8);
    }

    String category(int id) {
        return new String(all.text(1, id), UTF_8);
    }

    String point(int id) {
        return "POINT (" + all.longitude(id) + " " + all.latitude(id) + ")";
    }

    Map<String, String> row(int id) {
        return Map.of("id", Integer.toString(id), "name", name(id), "category", category(id), "p", point(id));
    }
}
