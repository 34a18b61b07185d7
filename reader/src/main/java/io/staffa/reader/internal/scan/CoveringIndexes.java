package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.FileIndex;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.reader.Plan;
import io.staffa.reader.internal.source.FileShape;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the file-wide indexes that answer for a scanner's split without a scan. They know nothing of deleted rows. */
public final class CoveringIndexes {
    /** An index may take this long, and about as long for each zone as scanning that would. */
    private static final int NANOS_ALWAYS_SPENT = 64_000;

    private static final int NANOS_PER_ZONE = 2000;

    /** Each deleted row may cost the decoding of a zone. */
    private static final int LEAST_ZONES_PER_DELETED_ROW = 2;

    private record Answer(IndexKind kind, FileShape shape, List<Integer> columns, String purpose)
            implements Supplier<String> {
        @Override
        public String get() {
            return "Used the " + kind.name() + " index on " + IndexChooser.names(shape, columns) + " " + purpose;
        }
    }

    private CoveringIndexes() {}

    /**
     * Returns an index of a type whose first column is the only one that the filter tests, if there is one.
     *
     * @param wanted the position in the table of the column that it must have
     * @param place where among its columns that must be
     */
    public static <T> @Nullable T find(
            Execution execution, Scanner scanner, Class<T> type, int wanted, int place, String purpose) {
        SplitPlan plan = scanner.plan();
        Condition condition = plan.condition;
        if (!mayUse(execution, plan) || !(condition.isTrue() || condition instanceof Condition.InSet)) {
            return null;
        }
        for (FileIndex index : plan.view.file().indexes()) {
            List<Integer> columns = index.columns();
            if ((condition.isTrue() || condition.columns().contains(columns.get(0)))
                    && place < columns.size()
                    && columns.get(place) == plan.view.shape().numberOf(wanted)
                    && type.isInstance(index.open())) {
                scanner.note(new Answer(index.kind(), plan.view.shape(), columns.subList(0, 1), purpose));
                return type.cast(index.open());
            }
        }
        return null;
    }

    /** Returns the filter of a split that has a covering index, or null if it has none. */
    public static Condition.@Nullable InSet coveredFilter(Scanner scanner) {
        return scanner.plan().condition instanceof Condition.InSet test ? test : null;
    }

    /** Returns how many rows match, if an index tells that exactly and for less than a scan costs. */
    public static OptionalLong count(Execution execution, Scanner scanner) {
        SplitPlan plan = scanner.plan();
        Condition condition = plan.condition;
        if (!mayUse(execution, plan)
                || condition.isTrue()
                || condition.isFalse()
                || (execution.choice() == Plan.AUTO
                        && plan.split.deleted().count() * LEAST_ZONES_PER_DELETED_ROW > plan.zoneCount())) {
            return OptionalLong.empty();
        }
        double budget = execution.choice() == Plan.INDEX
                ? Double.POSITIVE_INFINITY
                : NANOS_ALWAYS_SPENT + (double) plan.zoneCount() * NANOS_PER_ZONE;
        for (IndexChooser.Offer offer : IndexChooser.offersOf(plan.view.file())) {
            Index.Hits hits = offer.kind().isExact() ? offer.find(condition, budget, scanner.workspace()) : null;
            if (hits != null && hits.exact()) {
                scanner.note(new Answer(offer.kind(), plan.view.shape(), condition.columns(), "to count"));
                return OptionalLong.of(hits.count() - deletedMatches(scanner));
            }
        }
        return OptionalLong.empty();
    }

    private static long deletedMatches(Scanner scanner) {
        SplitPlan plan = scanner.plan();
        long[] count = {0};
        for (int blocklet = plan.firstBlocklet;
                plan.split.deleted().count() > 0 && blocklet < plan.endBlocklet;
                blocklet++) {
            scanner.moveTo(blocklet);
            scanner.forEachDeletedMatches(() -> count[0] += scanner.selection().count());
        }
        return count[0];
    }

    private static boolean mayUse(Execution execution, SplitPlan plan) {
        return execution.choice() != Plan.SCAN && !plan.view.file().indexes().isEmpty() && plan.split.isWholeFile();
    }
}
