package io.staffa.benchmarks.service;

/** A kind of request. */
enum Work {
    CIRCLE("circle", "A 1 km search"),
    CIRCLE_WITH_POSITIONS("positions", "A 1 km search with coordinates"),
    NEAREST("nearest", "The 10 nearest"),
    NEAREST_OF_CATEGORY("category", "The 10 nearest of one category"),
    ROW("row", "A row by key");

    final String key;
    final String description;

    Work(String key, String description) {
        this.key = key;
        this.description = description;
    }

    boolean isCircle() {
        return this == CIRCLE || this == CIRCLE_WITH_POSITIONS;
    }
}
