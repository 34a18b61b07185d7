package io.staffa.table.internal.change;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.CommitConflictException;
import io.staffa.table.TableChange;
import io.staffa.table.TableOptions;
import io.staffa.table.Version;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.columns.FieldTree;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.FileEntry;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.Marks;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the files of each part of a change, and keeps the steps that will commit them. */
public final class ChangeSet implements TableChange {
    private final Transaction transaction;
    private final @Nullable TableOptions ifMissing;
    private final WriterOptions resources;
    private final String location;
    private final long since;
    private final List<Consumer<Change>> steps = new ArrayList<>();
    private final Set<String> operations = new LinkedHashSet<>();
    private final Map<String, String> marks = new LinkedHashMap<>();

    /** The writers that are open, or whose commit failed. */
    private final Map<Object, StaffaWriter> unfinished = new HashMap<>();

    private Set<List<String>> untyped = Set.of();
    private long expectedRows = Staging.UNKNOWN;
    private @Nullable Layout table;
    private @Nullable String loadMark;
    private boolean isRepeat;
    private boolean endsWithWriter;
    private boolean addsRows;
    private boolean ended;

    ChangeSet(Transaction transaction, @Nullable TableOptions ifMissing, WriterOptions resources) {
        this.transaction = transaction;
        this.ifMissing = ifMissing;
        this.resources = resources;
        this.location = transaction.log().root();
        this.since = transaction.baseVersion();
        this.table = since == 0 ? null : transaction.base().layout();
    }

    /** Says that some STRING columns of the writers to come have only NULLs and no declared type. They are named by their paths, in lower case. */
    public void leaveUntyped(Set<List<String>> paths) {
        untyped = paths;
    }

    /** Says how many rows the next writer will get, so that they need not wait to be counted. A wrong number only makes files uneven. */
    public void expectRows(long count) {
        expectedRows = count;
    }

    /** Returns a writer whose commit is that of the whole change. */
    StaffaWriter alone(Function<ChangeSet, StaffaWriter> part) {
        endsWithWriter = true;
        return transaction.handOver(begun -> part.apply(this));
    }

    @Override
    public boolean loadId(String id) {
        checkOpen();
        if (id.isEmpty() || loadMark != null) {
            throw new StaffaException("A change takes one load id, which cannot be empty");
        }
        loadMark = Marks.checked(Marks.LOAD, id);
        isRepeat = since > 0 && transaction.base().contents().mark(loadMark).isPresent();
        return !isRepeat;
    }

    @Override
    public void mark(String name, String value) {
        checkOpen();
        marks.put(Marks.checked(Marks.NAMED, name), Marks.checked("", value));
    }

    @Override
    public void requireMark(String name, String value) {
        checkOpen();
        String mark = Marks.checked(Marks.NAMED, name);
        // First, so that a change that must fail does no work.
        steps.add(0, change -> {
            if (!change.hasTable() || !change.contents().mark(mark).equals(Optional.of(value))) {
                throw new CommitConflictException(
                        location, new StaffaException("Its mark " + name + " is not " + value));
            }
        });
    }

    @Override
    public StaffaWriter append(Schema schema) {
        return staged("append", schema, false, files -> new Addition(files, since));
    }

    @Override
    public StaffaWriter upsert(Schema schema, List<String> key) {
        Layout before = table;
        KeyedRows.requireKey(key, schema, before == null ? null : before.schema(), location);
        Columns given = Columns.ofNewRows(schema, untyped);
        Drafts drafts = transaction.drafts().as(Drafts.Origin.APPENDED);
        if (before == null || Schemas.lackedBy(schema, before.schema()).isEmpty()) {
            return staged(
                    "upsert",
                    schema,
                    true,
                    files -> unlessAltered(
                            schema,
                            new Upsert(
                                    drafts,
                                    given,
                                    new KeyedRows(
                                            storage(),
                                            files.splits(),
                                            files.layout().schema(),
                                            key,
                                            false,
                                            resources),
                                    new Addition(files, since))));
        }
        // The old values may decide where a row goes, so these rows are staged only once they have them.
        before.withColumns(before.columns().grownBy(given, true, location)).check();
        addsRows = true;
        return drafted(
                "upsert",
                schema,
                draft -> unlessAltered(
                        schema,
                        new Upsert(
                                drafts,
                                given,
                                new KeyedRows(storage(), List.of(draft), schema, key, false, resources),
                                null)));
    }

    @Override
    public StaffaWriter replaceWhere(Schema schema, Filter filter) {
        // Refuses a filter that does not suit the columns now, rather than after all the rows.
        var unused = Binder.bind(filter, layoutFor(schema, false).schema());
        return staged("replace-where", schema, false, files -> {
            new Addition(files, since).requireAllMatch(storage(), filter, resources.threads());
            return unlessAltered(schema, Addition.replacing(filter, files, since, resources.threads()));
        });
    }

    @Override
    public StaffaWriter replace(Schema schema, TableOptions options) {
        checkOpen();
        Layout layout = Layout.of(Columns.ofNewRows(schema, untyped), options);
        return staged(
                "overwrite",
                schema,
                Staging.of(transaction.drafts(), layout, options, resources, expectedRows),
                layout,
                files -> {
                    table = files.layout();
                    return Addition.overwriting(files, options, since);
                });
    }

    @Override
    public StaffaWriter deleteKeys(Schema key) {
        KeyedRows.requireKey(key.names(), key, table == null ? null : table.schema(), location);
        return drafted("delete", key, draft -> {
            KeyedRows keys = new KeyedRows(storage(), List.of(draft), key, key.names(), true, resources);
            Deletion deletion = new Deletion();
            return unlessAltered(key, change -> {
                if (change.hasTable()) {
                    keys.matches(change, deletion).deleteFrom(change);
                }
            });
        });
    }

    @Override
    public void delete(Filter filter) {
        add("delete", Deletion.where(filter, resources.threads()));
    }

    @Override
    public Optional<Version> commit() {
        checkOpen();
        try {
            if (!unfinished.isEmpty()) {
                throw new IllegalStateException(
                        "A writer of this change is still open, or failed, so nothing was committed");
            }
            TierMerge merge = new TierMerge(transaction.drafts(), resources);
            return transaction.commit(operations.isEmpty() ? "mark" : String.join("+", operations), change -> {
                // The caller of a repeat may have written no rows, even if the load has been undone since.
                if (isRepeat
                        || (loadMark != null && change.contents().mark(loadMark).isPresent())) {
                    return;
                }
                steps.forEach(step -> step.accept(change));
                if (!change.hasTable()) {
                    throw transaction.log().noCommit();
                }
                if (change.baseVersion() == 0 && ifMissing != null) {
                    ifMissing.retention().ifPresent(change::setRetention);
                }
                marks.forEach(change::mark);
                if (loadMark != null) {
                    change.mark(loadMark, Long.toString(change.baseVersion() + 1));
                }
                if (addsRows) {
                    merge.accept(change);
                }
            });
        } finally {
            abort();
        }
    }

    @Override
    public void abort() {
        if (!ended) {
            ended = true;
            try (transaction) {
                unfinished.values().forEach(StaffaWriter::abort);
            }
        }
    }

    @Override
    public void close() {
        boolean forgotten = !ended && !(steps.isEmpty() && marks.isEmpty());
        abort();
        if (forgotten) {
            throw new IllegalStateException("The change was closed without commit(), so the table is as it was");
        }
    }

    private Layout layoutFor(Schema schema, boolean upsert) {
        Columns given = Columns.ofNewRows(schema, untyped);
        return table == null
                ? Layout.of(given, requireNonNull(ifMissing))
                : table.withColumns(table.columns().grownBy(given, upsert, location));
    }

    /** Starts rows that go into files of the table's layout. */
    private StaffaWriter staged(
            String operation, Schema schema, boolean upsert, Function<NewFiles, Consumer<Change>> step) {
        checkOpen();
        Layout layout = layoutFor(schema, upsert);
        addsRows = true;
        Staging staging = table == null
                ? Staging.of(transaction.drafts(), layout, requireNonNull(ifMissing), resources, expectedRows)
                : Staging.of(
                        transaction.drafts().as(Drafts.Origin.APPENDED),
                        layout,
                        layout.toOptions(),
                        resources,
                        expectedRows);
        return staged(operation, schema, staging, layout, files -> {
            table = table == null ? files.layout() : table;
            return step.apply(files);
        });
    }

    private StaffaWriter staged(
            String operation,
            Schema schema,
            Staging staging,
            Layout layout,
            Function<NewFiles, Consumer<Change>> step) {
        return writer(operation, staging.writer(), schema, layout.schema(), () -> step.apply(staging.finish()));
    }

    /** Starts rows that go into one file as they are, for a step to read. */
    private StaffaWriter drafted(String operation, Schema schema, Function<StoredSplit, Consumer<Change>> step) {
        checkOpen();
        Drafts drafts = transaction.drafts();
        String name = drafts.newName(Drafts.DATA_ENDING);
        StaffaWriter rows = drafts.create(name, schema, Layout.withResources(WriterOptions.defaults(), resources));
        return writer(operation, rows, schema, schema, () -> {
            rows.commit();
            return step.apply(FileEntry.describe(drafts.log(), name, 0).toSplit(drafts.log(), null));
        });
    }

    private StaffaWriter writer(
            String operation, StaffaWriter rows, Schema given, Schema taken, Supplier<Consumer<Change>> step) {
        expectedRows = Staging.UNKNOWN;
        Object failed = new Object();
        unfinished.put(rows, rows);
        return new TableWriter(
                rows,
                given,
                taken,
                () -> {
                    checkOpen();
                    unfinished.put(failed, rows);
                    add(operation, step.get());
                    unfinished.remove(failed);
                    unfinished.remove(rows);
                    if (endsWithWriter) {
                        commit();
                    }
                },
                () -> {
                    unfinished.remove(rows);
                    if (endsWithWriter) {
                        abort();
                    }
                });
    }

    /** A step that finds old rows by the names of new ones' columns would otherwise find the wrong ones. */
    private Consumer<Change> unlessAltered(Schema given, Consumer<Change> step) {
        Map<List<String>, Integer> before = new HashMap<>(
                since == 0 ? Map.of() : transaction.base().layout().columns().ids());
        before.keySet().retainAll(FieldTree.fieldsOf(given).keySet());
        before.values().removeIf(id -> id == Columns.UNTYPED);
        return change -> {
            if (!before.isEmpty()
                    && !change.wasResetSince(since)
                    && !change.layout().columns().ids().entrySet().containsAll(before.entrySet())) {
                throw new CommitConflictException(
                        location, new StaffaException("One of its columns was renamed or dropped"));
            }
            step.accept(change);
        };
    }

    private void add(String operation, Consumer<Change> step) {
        checkOpen();
        operations.add(operation);
        steps.add(step);
    }

    private Storage storage() {
        return transaction.log().storage();
    }

    private void checkOpen() {
        if (ended) {
            throw new IllegalStateException("The change has ended");
        }
    }
}
