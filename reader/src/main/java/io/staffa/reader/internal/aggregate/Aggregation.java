package io.staffa.reader.internal.aggregate;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.file.ColumnMetadata;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.Aggregate;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.Scanner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates over all the matching rows. Each blocklet is added up alone and then merged, so a sum of floats is the
 * same whether it came from rows or from metadata.
 */
public final class Aggregation implements Operator {
    private final List<BoundAggregate> aggregates;
    private final Schema schema;
    private boolean done;

    public Aggregation(Schema file, List<Aggregate> functions, List<SortColumn> order) {
        aggregates = functions.stream()
                .map(function -> BoundAggregate.of(function, file))
                .toList();
        schema = Schema.of(aggregates.stream().map(BoundAggregate::result).toList());
        order.forEach(column -> schema.positionOf(column.name()));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next(Scanner scanner) {
        if (done) {
            return null;
        }
        done = true;
        List<Accumulator> totals = newAccumulators();
        while (scanner.nextBlocklet()) {
            List<Accumulator> partials = newAccumulators();
            addBlocklet(scanner, partials);
            for (int i = 0; i < totals.size(); i++) {
                totals.get(i).merge(0, partials.get(i), 0);
            }
        }
        Batch result = new Batch(schema);
        for (int i = 0; i < totals.size(); i++) {
            totals.get(i).appendResult(0, result.column(i));
        }
        return result;
    }

    private List<Accumulator> newAccumulators() {
        List<Accumulator> accumulators = aggregates.stream()
                .map(aggregate -> aggregate.accumulators().get())
                .toList();
        accumulators.forEach(accumulator -> accumulator.growTo(1));
        return accumulators;
    }

    private void addBlocklet(Scanner scanner, List<Accumulator> accumulators) {
        Workspace workspace = scanner.workspace();
        Footer.Blocklet blocklet = workspace.file().blocklet(workspace.blocklet());
        List<Integer> open = new ArrayList<>();
        for (int i = 0; i < aggregates.size(); i++) {
            int column = aggregates.get(i).column();
            if (!scanner.matchesWholeBlocklet()) {
                open.add(i);
            } else if (column < 0) {
                ((Counts) accumulators.get(i)).add(0, blocklet.rows());
            } else {
                ColumnMetadata metadata = workspace.file().column(column);
                if (!accumulators
                        .get(i)
                        .addSummary(
                                0,
                                new Accumulator.Summary(
                                        metadata.statistics(),
                                        metadata.sums(),
                                        workspace.blocklet(),
                                        blocklet.rows()))) {
                    open.add(i);
                }
            }
        }
        if (open.isEmpty()) {
            scanner.countFromMetadata(blocklet.zones());
            return;
        }
        while (scanner.nextZone()) {
            if (scanner.selectMatches()) {
                for (int i : open) {
                    addZone(scanner, aggregates.get(i).column(), accumulators.get(i));
                }
                scanner.countZoneFromMetadata();
            }
        }
    }

    private static void addZone(Scanner scanner, int column, Accumulator accumulator) {
        Selection selection = scanner.workspace().selection();
        if (column < 0) {
            ((Counts) accumulator).add(0, selection.count());
        } else if (!(selection.isAll()
                && !(accumulator instanceof Totals)
                && accumulator.addSummary(
                        0,
                        new Accumulator.Summary(
                                scanner.zoneStatistics(column), null, selection.zone(), selection.count())))) {
            accumulator.addAll(0, scanner.cursor(column).read());
        }
    }
}
