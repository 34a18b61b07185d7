package io.staffa.benchmarks.workload;

/** What is asked of rows on S3. */
public enum RemoteQuery {
    KEY("key", "whole row by sort key"),
    FAR_KEY("far-key", "another key in the open file"),
    NEAR_KEY("near-key", "another key, in the same blocklet"),
    PRICE("price", "one row by an indexed value"),
    PART("part", "about 30 rows by an indexed value"),
    TWO_COLUMNS("two-columns", "scan 2 columns"),
    Q6("Q6", "TPC-H Q6"),
    R3("R3", "count and sum under five filters"),
    ALL_COLUMNS("all-columns", "scan all 16 columns"),
    TOP("top", "top 10 whole rows by price");

    private final String key;
    private final String description;

    RemoteQuery(String key, String description) {
        this.key = key;
        this.description = description;
    }

    public String key() {
        return key;
    }

    public String description() {
        return description;
    }

    /** Returns whether it is asked of a file in which one {@link #KEY} has been looked up. */
    public boolean followsKey() {
        return this == FAR_KEY || this == NEAR_KEY;
    }

    public boolean isBySortKey() {
        return this == KEY || followsKey();
    }

    public boolean usesIndex() {
        return this == PRICE || this == PART;
    }

    /** Returns the answer's checksum. Only lookups have a use for the value. */
    public long checksum(Session session, long value, int threads) throws Exception {
        return switch (this) {
            case KEY, FAR_KEY, NEAR_KEY -> session.lookupOrder(value);
            case PRICE -> session.withThreads(threads).lookupPrice(value);
            case PART -> session.withThreads(threads).lookupPart(value);
            case TWO_COLUMNS -> session.withThreads(threads).sumTwoColumns();
            case Q6 -> session.withThreads(threads).q6();
            case R3 -> session.withThreads(threads).manyFilters();
            case ALL_COLUMNS -> session.withThreads(threads).scanAllColumns();
            case TOP -> session.withThreads(threads).dearestRows();
        };
    }
}
