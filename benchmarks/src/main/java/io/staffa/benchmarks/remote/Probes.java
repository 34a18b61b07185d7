package io.staffa.benchmarks.remote;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.ArraySession;
import io.staffa.benchmarks.workload.Probe;
import io.staffa.benchmarks.workload.RemoteQuery;
import io.staffa.benchmarks.workload.Session;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The values that each query is asked for, with the answers of plain loops, kept in a folder. */
record Probes(Path folder) {
    private static final int LOOKUPS = 50;
    /** A row whose number differs in this bit is four zones away, in the same blocklet. */
    private static final int NEAR_BIT = 4096;

    void write(LineItems data) throws Exception {
        Session oracle = new ArraySession(data);
        for (RemoteQuery query : RemoteQuery.values()) {
            List<Probe> probes = new ArrayList<>();
            for (long value : values(query, data)) {
                probes.add(new Probe(value, query.checksum(oracle, value, 1)));
            }
            new ObjectMapper().writeValue(file(query), probes);
        }
    }

    List<Probe> of(RemoteQuery query) throws IOException {
        return new ObjectMapper().readValue(file(query), new TypeReference<>() {});
    }

    /** The far and near keys are so to the keys at the same places in the list. */
    private static long[] values(RemoteQuery query, LineItems data) {
        int count = data.rowCount();
        IntStream rows = new Random(1).ints(LOOKUPS, 0, count);
        long[] orders = data.numbers(Column.ORDER_KEY);
        return switch (query) {
            case KEY -> rows.mapToLong(row -> orders[row]).toArray();
            case FAR_KEY ->
                rows.mapToLong(row -> orders[(row + count / 2) % count]).toArray();
            case NEAR_KEY ->
                rows.mapToLong(row -> orders[(row ^ NEAR_BIT) % count]).toArray();
            case PART ->
                rows.mapToLong(row -> data.numbers(Column.PART_KEY)[row]).toArray();
            case PRICE -> uniquePrices(data);
            default -> new long[1];
        };
    }

    private static long[] uniquePrices(LineItems data) {
        long[] prices = data.numbers(Column.EXTENDED_PRICE);
        int[] occurrences = new int[(int) Arrays.stream(prices).max().orElse(0) + 1];
        Arrays.stream(prices, 0, data.rowCount()).forEach(price -> occurrences[(int) price]++);
        return new Random(1)
                .ints(0, data.rowCount())
                .mapToLong(row -> prices[row])
                .filter(price -> occurrences[(int) price] == 1)
                .limit(LOOKUPS)
                .toArray();
    }

    private File file(RemoteQuery query) {
        return folder.resolve(query.key() + ".json").toFile();
    }
}
