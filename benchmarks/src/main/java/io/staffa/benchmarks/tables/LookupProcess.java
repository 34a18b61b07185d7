package io.staffa.benchmarks.tables;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.run.ChildJvm;
import io.staffa.benchmarks.run.Rounds;
import io.staffa.benchmarks.workload.Probe;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.FileReader;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times one reader's lookups, in a JVM of its own. */
public record LookupProcess(FolderReader reader, Path root, double roundSeconds) {
    private interface Call {
        void run(int probe) throws Exception;
    }

    /** Takes the reader, the folder of all the data, the seconds of a round, and the file to write figures to. */
    public static void main(String[] arguments) throws Exception {
        LookupProcess process = new LookupProcess(
                FolderReader.valueOf(arguments[0]), Path.of(arguments[1]), Double.parseDouble(arguments[2]));
        new ObjectMapper().writeValue(Path.of(arguments[3]).toFile(), process.measure());
    }

    private Map<String, Double> measure() throws Exception {
        Map<String, Double> figures = new LinkedHashMap<>();
        Probe first = Lookup.KEY.readProbes(root).get(0);
        figures.put("first-key", Rounds.millis(() -> openAndLookUp(Lookup.KEY, first)));
        ChildJvm.touchYoungGeneration();
        for (Lookup lookup : Lookup.values()) {
            List<Probe> probes = lookup.readProbes(root);
            figures.put("open+" + lookup.key(), millis(probes.size(), i -> openAndLookUp(lookup, probes.get(i))));
            if (reader.isTable()) {
                figures.put(lookup.key() + "-files", filesOpened(lookup, probes));
                figures.put("plan-" + lookup.key(), planningMillis(lookup, probes));
            }
        }
        return figures;
    }

    private void openAndLookUp(Lookup lookup, Probe probe) throws Exception {
        probe.check(reader.openAndLookUp(root, lookup, probe.value()));
    }

    private double filesOpened(Lookup lookup, List<Probe> probes) {
        double opened = 0;
        for (Probe probe : probes) {
            try (Table table = Table.open(reader.folder(root))) {
                probe.check(lookup.checksum(table.scan(), probe.value()));
                opened += table.filesOpened();
            }
        }
        return opened / probes.size();
    }

    /** Every timed plan must equal one whose files were read, and held all the rows. */
    private double planningMillis(Lookup lookup, List<Probe> probes) throws Exception {
        try (Table table = Table.open(reader.folder(root))) {
            List<List<DataFile>> plans = new ArrayList<>();
            for (Probe probe : probes) {
                List<DataFile> plan = table.files(lookup.filter(probe.value()));
                probe.check(plan.stream()
                        .mapToLong(file -> checksum(file, lookup, probe.value()))
                        .sum());
                plans.add(plan);
            }
            return millis(probes.size(), i -> {
                if (!table.files(lookup.filter(probes.get(i).value())).equals(plans.get(i))) {
                    throw new IllegalStateException(
                            "The plan for " + probes.get(i).value() + " has changed");
                }
            });
        }
    }

    private static long checksum(DataFile file, Lookup lookup, long value) {
        try (FileReader member = FileReader.openMember(Storage.local(), file.location())) {
            return lookup.checksum(member.scan(), value);
        }
    }

    private double millis(int probes, Call call) throws Exception {
        int[] calls = {0};
        return Rounds.medianMillis(roundSeconds, () -> Rounds.millis(() -> call.run(calls[0]++ % probes)));
    }
}
