package io.staffa.reader.internal.aggregate;

import io.staffa.reader.internal.scan.CoveringIndexes;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.source.StoredSplit;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the matching rows, from the coarsest level that knows. Setting up groups would take as long as a selective count itself. */
final class RowCount {
    private RowCount() {}

    static long of(Execution execution) {
        AtomicLong total = new AtomicLong();
        execution.answerUnopened(position -> {
            StoredSplit split = execution.source().split(position);
            boolean known = execution.matchesAllOf(position);
            total.addAndGet(known ? split.fileTotals().rows() - split.deleted().count() : 0);
            return known;
        });
        execution.answerOpened(scanner -> {
            OptionalLong count = CoveringIndexes.count(execution, scanner);
            total.addAndGet(count.orElse(0));
            return count.isPresent();
        });
        execution.forEachBlocklet(scanner -> total.addAndGet(ofBlocklet(scanner)));
        return total.get();
    }

    private static long ofBlocklet(Scanner scanner) {
        if (scanner.matchesWholeBlocklet()) {
            scanner.countBlockletFromMetadata();
            return (long) scanner.blockletEntry().rows() - scanner.deletedInBlocklet();
        }
        long rows = 0;
        while (scanner.nextMatchesInBlocklet()) {
            rows += scanner.selection().count();
            scanner.countZoneFromMetadata();
        }
        return rows;
    }
}
