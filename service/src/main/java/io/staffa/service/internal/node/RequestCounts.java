package io.staffa.service.internal.node;

import io.staffa.service.internal.commands.Commands;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Counts each command's requests by the time that they took. Counting takes no lock and makes no garbage. */
final class RequestCounts implements Commands.Observer {
    /** 10, 25 and 50 µs, and so on up to 5 s. */
    private static final long[] BOUND_NANOS = LongStream.iterate(10_000, nanos -> nanos < 2e9, nanos -> nanos * 10)
            .flatMap(nanos -> LongStream.of(nanos, nanos * 5 / 2, nanos * 5))
            .toArray();

    /** The upper bound of each bucket but the last, which has none. */
    static final List<Double> BOUND_SECONDS =
            Arrays.stream(BOUND_NANOS).mapToObj(nanos -> nanos / 1e9).toList();

    private final Map<String, Tally> tallies = new ConcurrentHashMap<>();

    /** A command's counts since the node started. A request is in one bucket. */
    record Totals(String command, List<Long> buckets, long errors, double seconds) {
        long requests() {
            return buckets.stream().mapToLong(Long::longValue).sum();
        }
    }

    private static final class Tally {
        final LongAdder[] buckets =
                Stream.generate(LongAdder::new).limit(BOUND_NANOS.length + 1L).toArray(LongAdder[]::new);
        final LongAdder errors = new LongAdder();
        final LongAdder nanos = new LongAdder();

        Totals totalsOf(String command) {
            return new Totals(
                    command, Arrays.stream(buckets).map(LongAdder::sum).toList(), errors.sum(), nanos.sum() / 1e9);
        }
    }

    @Override
    public void answered(String command, long nanos, boolean failed) {
        Tally tally = tallies.get(command);
        if (tally == null) {
            tally = tallies.computeIfAbsent(command, first -> new Tally());
        }
        int bucket = 0;
        while (bucket < BOUND_NANOS.length && nanos > BOUND_NANOS[bucket]) {
            bucket++;
        }
        tally.buckets[bucket].increment();
        tally.nanos.add(nanos);
        if (failed) {
            tally.errors.increment();
        }
    }

    /** Returns those of the commands that have been used, in the order of their names. */
    List<Totals> totals() {
        return new TreeMap<>(tallies)
                .entrySet().stream()
                        .map(entry -> entry.getValue().totalsOf(entry.getKey()))
                        .toList();
    }
}
