package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.workload.Workload;
import java.util.Optional;
import java.util.Set;

/** A workload on a file. */
public record Trial(Workload workload, FileRecipe file) {
    /** The files that could win R3-sorted. Writing the others again would only make a run longer. */
    private static final Set<String> SORTED_AUTHORS = Set.of(
            "parquet-compact", "parquet-lookup", "orc-default", "orc-lookup", "duckdb-table", "vortex", "vortex-longs");

    /** Returns what a peer that reads this file does for a row of the report. */
    public static Optional<Trial> ofPeer(Workload row, FileRecipe file) {
        return switch (row) {
            case R4_GROUP -> Optional.of(new Trial(Workload.R4, file));
            case R3_SORTED ->
                Optional.of(new Trial(row, file.sorted())).filter(trial -> SORTED_AUTHORS.contains(file.author()));
            case R2B_SCAN, GROUP_BY, SUMS -> Optional.empty();
            default -> row.threads() == 1 ? Optional.of(new Trial(row, file)) : Optional.empty();
        };
    }
}
