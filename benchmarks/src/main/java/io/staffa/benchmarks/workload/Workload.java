package io.staffa.benchmarks.workload;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The read workloads. Each makes the same calls, in the same order, on every contender. */
public enum Workload {
    R1("R1", "sum 4 columns", 1),
    R1B("R1b", "scan all 16", 1),
    Q6("Q6", "TPC-H Q6", 1),
    Q1("Q1", "TPC-H Q1", 1),
    R3("R3", "five equality filters", 1),
    R2("R2", "whole row by key", 20_000),
    R2B("R2b", "rows by partkey", 20_000),
    R4("R4", "whole row by number", 20_000),
    R4B("R4b", "1,000 rows by number", 100),
    OPEN_R2("open+R2", "open, one lookup, close", 20_000);

    private static final int ORDERS_AT_SCALE_1 = 1_500_000;
    private static final int PARTS_AT_SCALE_1 = 200_000;
    private static final int ROWS_PER_BATCHED_FETCH = 1000;

    private final String key;
    private final String description;
    private final int distinctCalls;

    Workload(String key, String description, int distinctCalls) {
        this.key = key;
        this.description = description;
        this.distinctCalls = distinctCalls;
    }

    /** One query, whose arguments are already drawn so that drawing them is not timed. */
    public interface Call {
        long checksum(Session session) throws Exception;
    }

    /** Returns the workload's name in options and reports. */
    public String key() {
        return key;
    }

    public String description() {
        return description;
    }

    /** Returns whether each call opens and closes the file, within its time. */
    public boolean opensFile() {
        return this == OPEN_R2;
    }

    /** Returns the calls to cycle through on a table of this scale and number of rows. */
    public List<Call> calls(double scale, long rowCount) {
        SplittableRandom random = new SplittableRandom(key.hashCode());
        return Stream.generate(() -> call(random, scale, rowCount))
                .limit(distinctCalls)
                .toList();
    }

    private Call call(SplittableRandom random, double scale, long rowCount) {
        return switch (this) {
            case R1 -> Session::sumFourColumns;
            case R1B -> Session::scanAllColumns;
            case Q6 -> Session::q6;
            case Q1 -> Session::q1;
            case R3 -> Session::manyFilters;
            case R2, OPEN_R2 -> {
                long orderKey = orderKey(1 + random.nextLong((long) (ORDERS_AT_SCALE_1 * scale)));
                yield session -> session.lookupOrder(orderKey);
            }
            case R2B -> {
                long partKey = 1 + random.nextLong((long) (PARTS_AT_SCALE_1 * scale));
                yield session -> session.lookupPart(partKey);
            }
            case R4 -> {
                long[] rows = {random.nextLong(rowCount)};
                yield session -> session.fetch(rows);
            }
            case R4B -> {
                long[] rows = random.longs(0, rowCount)
                        .distinct()
                        .limit(Math.min(ROWS_PER_BATCHED_FETCH, rowCount))
                        .sorted()
                        .toArray();
                yield session -> session.fetch(rows);
            }
        };
    }

    /** TPC-H uses the first 8 of every 32 order keys. */
    private static long orderKey(long order) {
        return order / 8 * 32 + order % 8;
    }
}
