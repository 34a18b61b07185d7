package io.staffa.table.distributed;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.change.Addition;
import io.staffa.table.internal.change.FileCutter;
import io.staffa.table.internal.change.TierMerge;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.FileEntry;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.table.internal.partition.Partitioning;
import io.staffa.writer.WriterOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * The coordinator of a write whose files many tasks make. Only the files that it is handed are committed, and closing
 * it removes all others, such as those of a second attempt.
 */
public final class DistributedWrite implements AutoCloseable {
    /** Smaller files are not worth a task of their own. */
    private static final long LEAST_SHARE_BYTES = 32 << 20;

    private static final int USUAL_SAMPLES = 200_000;

    private final Transaction transaction;
    private final Schema given;
    private final TableOptions options;
    private final int filesAsked;
    private final Mode mode;
    private final long since;
    private Layout layout;
    private double surveyedShareBytes = Double.POSITIVE_INFINITY;

    private enum Mode {
        CREATE,
        REPLACE,
        APPEND
    }

    private DistributedWrite(Transaction transaction, Schema given, Layout layout, TableOptions options, Mode mode) {
        this.transaction = transaction;
        this.given = given;
        this.layout = layout;
        this.options = options;
        this.filesAsked = options.files();
        this.since = transaction.baseVersion();
        this.mode = mode;
    }

    /** As {@link TableEditor#create}. */
    public static DistributedWrite create(Storage storage, String location, Schema schema, TableOptions options) {
        return start(new Log(storage, location), schema, options, Mode.CREATE);
    }

    /** As {@link TableEditor#replace}. */
    public static DistributedWrite replace(Storage storage, String location, Schema schema, TableOptions options) {
        return start(new Log(storage, location), schema, options, Mode.REPLACE);
    }

    /** As {@link #create}, but if another writer makes the table first, {@link #commit} appends to that. */
    public static DistributedWrite firstAppend(Storage storage, String location, Schema schema, TableOptions options) {
        return start(new Log(storage, location), schema, options, Mode.APPEND);
    }

    /** As {@link TableEditor#append}, in so many files, or in as many as suit the rows if that is 0. */
    public static DistributedWrite append(Storage storage, String location, Schema schema, int files) {
        return Transaction.onTable(new Log(storage, location)).handOver(transaction -> {
            Layout old = transaction.base().layout();
            return new DistributedWrite(
                    transaction,
                    schema,
                    old.withColumns(old.columns().grownBy(Columns.ofNewRows(schema, Set.of()), false, location)),
                    files == 0
                            ? TableOptions.defaults()
                            : TableOptions.defaults().files(files),
                    Mode.APPEND);
        });
    }

    private static DistributedWrite start(Log log, Schema schema, TableOptions options, Mode mode) {
        if (options.layout().autoSort()) {
            throw new StaffaException(
                    "A distributed write cannot pick its sort key, as no task sees all the rows. Name the columns");
        }
        Layout layout = Layout.of(schema, options);
        // Refuses options that do not suit the schema before any task starts.
        layout.check();
        return Transaction.onTableOrNothing(log).handOver(transaction -> {
            if (mode == Mode.CREATE) {
                transaction.refuseBase();
            }
            return new DistributedWrite(transaction, schema, layout, options, mode);
        });
    }

    /** Returns the job as it stands. A {@link #spread} may settle more of it. */
    public WriteJob job() {
        // Until the buckets are counted, any number will do.
        Layout known = layout.isHashed() && layout.buckets() == 0 ? layout.settled(layout.sortKey(), 1) : layout;
        // Asking for few files allows large ones, but buckets are fixed, and must not grow without end.
        double mostFileBytes = Math.max(
                Layout.SLACK * (double) layout.fileBytes(),
                filesAsked > 0 && !layout.isHashed() ? 2 * surveyedShareBytes : 0);
        return new WriteJob(
                transaction.log().root(),
                transaction.drafts().writerId(),
                given,
                known,
                mostFileBytes,
                mode == Mode.APPEND && since > 0 && filesAsked == 0 ? Drafts.Origin.APPENDED : Drafts.Origin.PLANNED);
    }

    /** Returns the job of tasks that each take any rows, and so write as {@link WriteJob#ANY_PARTITION}. */
    public WriteJob unspreadJob() {
        if (layout.isHashed() && layout.buckets() == 0) {
            layout = layout.settled(layout.sortKey(), layout.partsFor(0));
        }
        return job();
    }

    /** Returns the table's columns after this write. */
    public Schema schema() {
        return layout.schema();
    }

    /** Returns the options that the files are written with, {@link TableOptions#boundTo bound to} the {@link #schema}. */
    public TableOptions options() {
        return layout.toOptions().boundTo(layout.schema());
    }

    /** Returns the version that this changes, which is 0 before a table's first. */
    public long baseVersion() {
        return since;
    }

    /** Returns the number of files asked for, or 0. */
    public int filesAsked() {
        return filesAsked;
    }

    /**
     * Fits the table's partitioner, or returns nothing if any task may write any rows.
     *
     * @param cores how many tasks can run at once
     * @param survey runs a survey that takes about so many samples, and is called only if one is needed
     */
    public Optional<Spread> spread(int cores, IntFunction<List<Survey>> survey) {
        Partitioning partitioning = layout.partitioning();
        if (partitioning == null) {
            return Optional.empty();
        }
        int fixed = layout.isHashed() ? layout.buckets() : filesAsked;
        int samples = Math.max(USUAL_SAMPLES, FileCutter.samplesFor(fixed));
        List<Survey> surveys = fixed == 1 || (fixed > 0 && layout.isHashed()) ? List.of() : survey.apply(samples);
        double bytes = surveys.stream().mapToDouble(Survey::fileBytes).sum();
        int parts =
                fixed > 0 ? fixed : Math.max(layout.partsFor(bytes), (int) Math.min(cores, bytes / LEAST_SHARE_BYTES));
        layout = layout.isHashed() ? layout.settled(layout.sortKey(), parts) : layout;
        boolean sampled = !layout.isHashed() && parts > 1 && surveys.stream().anyMatch(one -> one.rows() > 0);
        surveyedShareBytes = sampled ? bytes / parts : surveyedShareBytes;
        return Optional.of(new Spread(
                job(),
                sampled || layout.isHashed() ? parts : 1,
                sampled ? BatchBytes.encode(Survey.mergeKeys(surveys, FileCutter.samplesFor(parts))) : null));
    }

    /** Commits the files of one finished attempt at each task. */
    public void commit(List<PartWriter.Files> parts) {
        NewFiles files = filesOf(parts);
        if (mode != Mode.APPEND) {
            overwrite(files);
            return;
        }
        TierMerge merge = new TierMerge(transaction.drafts(), WriterOptions.defaults());
        transaction.commit("append", change -> {
            if (!change.hasTable()) {
                options.retention().ifPresent(change::setRetention);
            }
            new Addition(files, since).andThen(merge).accept(change);
        });
    }

    /** Commits an append, which at once deletes the old rows where a filter is true. The new rows may have been made of the old, so it fails if another writer has committed meanwhile. */
    public void commitInPlaceOf(Filter old, List<PartWriter.Files> parts) {
        commitInPlaceOf(old, filesOf(parts));
    }

    /** Commits an append, which at once deletes the old rows that agree with a new one in some columns. */
    public void commitInPlaceOfEqual(List<String> columns, List<PartWriter.Files> parts) {
        NewFiles files = filesOf(parts);
        if (columns.isEmpty() && !files.entries().isEmpty()) {
            commitInPlaceOf(Filter.all(), files);
            return;
        }
        Set<Filter> keys = new LinkedHashSet<>();
        for (FileEntry entry : files.entries()) {
            try (StaffaReader file = transaction.drafts().open(entry.name())) {
                file.scan()
                        .groupBy(columns)
                        .rows()
                        .forEach(key -> keys.add(new Filter.And(columns.stream()
                                .map(column -> Filter.notDistinctFrom(column, key.value(column)))
                                .toList())));
            }
        }
        commitInPlaceOf(new Filter.Or(List.copyOf(keys)), files);
    }

    /** Ends the write, and removes every file of it that was not committed. */
    @Override
    public void close() {
        transaction.closeAndSweep();
    }

    private void commitInPlaceOf(Filter old, NewFiles files) {
        if (mode != Mode.APPEND || since == 0 || old.equals(Filter.all())) {
            overwrite(files);
            return;
        }
        transaction.commit("replace-where", change -> {
            change.requireBase(since);
            Addition.replacing(old, files, since, WriterOptions.defaults().threads())
                    .accept(change);
        });
    }

    private void overwrite(NewFiles files) {
        transaction.commit("overwrite", Addition.overwriting(files, options, since));
    }

    private NewFiles filesOf(List<PartWriter.Files> parts) {
        NewFiles files = new NewFiles(transaction.drafts(), layout);
        parts.forEach(part -> files.addEncoded(part.entries()));
        return files;
    }
}
