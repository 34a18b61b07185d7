package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.reader.SplitReader;
import io.staffa.table.CommitConflictException;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.TableState;
import io.staffa.table.internal.log.Transaction;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs each change to a table as one transaction. */
public record Editor(Log log, WriterOptions resources) implements TableEditor {
    @Override
    public StaffaWriter create(Schema schema, TableOptions options) {
        return start(schema, options, Transaction::refuseBase);
    }

    @Override
    public StaffaWriter replace(Schema schema, TableOptions options) {
        return start(schema, options, transaction -> {});
    }

    @Override
    public StaffaWriter append(Schema schema) {
        return begin().handOver(transaction -> {
            Layout old = transaction.base().layout();
            Layout layout = old.withSchema(SchemaGrowth.of(old.schema(), schema, log.root()));
            Staging staging = new Staging(transaction.drafts(), layout, layout.toOptions(), resources);
            return new TableWriter(
                    transaction,
                    staging.writer(),
                    schema,
                    layout.schema(),
                    () -> commitAppend(transaction, staging.finish()));
        });
    }

    /** Adds files to whichever state of the table is the newest. */
    public static void commitAppend(Transaction transaction, NewFiles files) {
        Log log = transaction.log();
        transaction.commitToNewest(base -> {
            // Another append may have grown the schema meanwhile, or the table may have been replaced.
            Layout layout = base.layout();
            Schema newest = SchemaGrowth.of(layout.schema(), files.layout().schema(), log.root());
            for (Field field : newest.fields()) {
                if (!field.nullable()
                        && files.layout().schema().field(field.name()).nullable()) {
                    throw new CommitConflictException(log.root());
                }
            }
            return new Change(layout.withSchema(newest)).append(files);
        });
    }

    @Override
    public StaffaWriter upsert(Schema schema, List<String> key) {
        key.forEach(schema::positionOf);
        return begin().handOver(transaction -> new Upsert(transaction, schema, key, resources).start());
    }

    @Override
    public long delete(Filter filter) {
        try (Transaction transaction = begin();
                RowDeleter deleter =
                        RowDeleter.of(transaction, transaction.base().layout())) {
            long count = deleter.delete(filter);
            if (count > 0) {
                transaction.commit(deleter.change());
            }
            return count;
        }
    }

    @Override
    public int compact() {
        try (Transaction transaction = begin()) {
            List<List<Integer>> groups = new CompactionPlan(transaction.base(), stateOf(transaction)).groups();
            if (!groups.isEmpty()) {
                transaction.drafts().markAsCompaction();
                rewrite(transaction, transaction.base().layout(), groups);
            }
            return groups.stream().mapToInt(List::size).sum();
        }
    }

    @Override
    public void addIndex(IndexSpec index) {
        changeIndexes(index, (present, named) -> {
            if (present.containsAll(named)) {
                throw new StaffaException(log.root() + " already has the index " + index);
            }
            return Stream.concat(present.stream(), named.stream()).distinct().toList();
        });
    }

    @Override
    public void dropIndex(IndexSpec index) {
        changeIndexes(index, (present, named) -> {
            if (!present.containsAll(named)) {
                throw new StaffaException(log.root() + " has no index " + index + ". Its indexes are " + present);
            }
            return present.stream().filter(kept -> !named.contains(kept)).toList();
        });
    }

    @Override
    public Removed vacuum(Duration retention) {
        return new Vacuum(log, Instant.now()).run(retention);
    }

    private StaffaWriter start(Schema schema, TableOptions options, Consumer<Transaction> check) {
        Layout layout = Layout.of(schema, options);
        return Transaction.onTableOrNothing(log).handOver(transaction -> {
            check.accept(transaction);
            Staging staging = new Staging(transaction.drafts(), layout, options, resources);
            return new TableWriter(
                    transaction,
                    staging.writer(),
                    schema,
                    schema,
                    () -> transaction.commit(Change.toOnly(staging.finish())));
        });
    }

    private void changeIndexes(IndexSpec index, BiFunction<List<IndexSpec>, List<IndexSpec>, List<IndexSpec>> change) {
        try (Transaction transaction = begin()) {
            Layout old = transaction.base().layout();
            Layout layout = old.withIndexes(change.apply(old.indexes(), Layout.separate(index, old.schema())));
            // The writer refuses a bad index, even where there are no files to write.
            new Staging(transaction.drafts(), layout, layout.toOptions(), resources).close();
            rewrite(
                    transaction,
                    layout,
                    IntStream.range(0, transaction.base().fileCount())
                            .mapToObj(List::of)
                            .toList());
        }
    }

    /** Writes the rows of each group of files again, without those deleted, and commits the new files in its place. */
    private void rewrite(Transaction transaction, Layout layout, List<List<Integer>> groups) {
        Change change = new Change(layout);
        TableState table = stateOf(transaction);
        try (SplitReader reader = SplitReader.open(log.storage(), layout.schema())) {
            for (List<Integer> group : groups) {
                try (Staging staging = new Staging(transaction.drafts(), layout, layout.toOptions(), resources);
                        Result rows = reader.scan(
                                        group.stream().map(table::split).toList())
                                .execute()) {
                    for (Batch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
                        staging.writer().write(batch);
                    }
                    change.replace(group, staging.finish());
                }
            }
        }
        transaction.commit(change);
    }

    private Transaction begin() {
        return Transaction.onTable(log);
    }

    private TableState stateOf(Transaction transaction) {
        return new TableState(
                log, transaction.base(), transaction.base().layout().schema());
    }
}
