package io.staffa.benchmarks.tables;

import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.format.storage.Storage;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.internal.log.Log;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Measures what a log of many files costs. */
record Growth(GeneratedTable generated, double roundSeconds) {
    private static final double APPENDED_SCALE = 0.0001;

    Map<String, Double> measure() throws Exception {
        Random random = new Random(1);
        return Map.of(
                "manifest", (double) logBytes(),
                "open+plan",
                        Rounds.medianMillis(
                                roundSeconds,
                                () -> Rounds.millis(() -> {
                                    try (Table table = Table.open(generated.folder())) {
                                        plan(table, random.nextInt(generated.files()));
                                    }
                                })),
                "heap", heapBytes(),
                "list", Rounds.medianMillis(roundSeconds, () -> Rounds.millis(this::listAll)),
                "commit", commitMillis());
    }

    private static void plan(Table table, int file) {
        List<DataFile> plan = table.files(Lookup.KEY.filter(GeneratedTable.keyIn(file)));
        check(plan.size() == 1 && plan.get(0).location().endsWith(GeneratedTable.ending(file)), "plan");
    }

    private void listAll() {
        try (Table table = Table.open(generated.folder())) {
            check(table.files().size() == generated.files(), "list of files");
        }
    }

    private double heapBytes() {
        long before = liveBytes();
        try (Table table = Table.open(generated.folder())) {
            plan(table, 0);
            return (double) (liveBytes() - before);
        }
    }

    private static long liveBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** The appends follow each other, so they merge their files and move patches as a user's would. */
    private double commitMillis() throws Exception {
        LineItems rows = new LineItems(APPENDED_SCALE);
        TableEditor editor = TableEditor.at(generated.folder());
        Set<Storage.Entry> before = Set.copyOf(files().toList());
        try {
            return Rounds.medianMillis(roundSeconds, () -> {
                double millis = Rounds.millis(() -> StaffaContender.write(rows, editor::append));
                try (Table table = Table.open(generated.folder())) {
                    check(table.fileCount() > generated.files(), "append");
                }
                return millis;
            });
        } finally {
            Log log = generated.log();
            files().filter(file -> !before.contains(file) || file.location().equals(log.hintFile()))
                    .forEach(file -> log.storage().delete(file.location()));
        }
    }

    private long logBytes() {
        return files().mapToLong(Storage.Entry::length).sum();
    }

    private Stream<Storage.Entry> files() {
        Log log = generated.log();
        return Stream.of(log.folder(), log.dataFolder())
                .flatMap(folder -> log.list(folder).stream())
                .filter(entry -> !entry.folder());
    }

    private static void check(boolean right, String what) {
        if (!right) {
            throw new IllegalStateException("A generated table gave a wrong " + what);
        }
    }
}
