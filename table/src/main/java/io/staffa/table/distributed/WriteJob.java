package io.staffa.table.distributed;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.value.Widening;
import io.staffa.format.storage.Storage;
import io.staffa.table.internal.change.FileCutter;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.LayoutCodec;
import io.staffa.table.internal.log.Log;
import io.staffa.writer.WriterOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every task of a distributed write knows of it. */
public final class WriteJob implements Serializable {
    /** The partition of a task of an {@link DistributedWrite#unspreadJob}. */
    public static final int ANY_PARTITION = FileCutter.UNSPREAD;

    private static final long serialVersionUID = 1L;

    private final String root;
    private final String writerId;
    private final double mostFileBytes;
    private final Drafts.Origin origin;
    private final String givenText;
    private final Map<String, String> layoutText;
    private transient @Nullable Parsed parsed;

    private record Parsed(Schema given, Layout layout) {}

    WriteJob(String root, String writerId, Schema given, Layout layout, double mostFileBytes, Drafts.Origin origin) {
        this.origin = origin;
        this.root = root;
        this.mostFileBytes = mostFileBytes;
        this.writerId = writerId;
        this.givenText = given.toString();
        this.layoutText = LayoutCodec.of(layout);
    }

    /** Returns the columns that tasks give their rows in. */
    public Schema schema() {
        return parsed().given;
    }

    /** Returns the columns of the {@link #schema} that decide a row's partition, or any one if the rows lack them all. */
    public Schema partitionSources() {
        Schema table = layout().schema();
        List<Integer> keys = keyNames().stream().map(table::positionOf).toList();
        // A key that is a struct's field needs that struct.
        boolean hasField = keys.stream().anyMatch(position -> position >= table.size());
        List<Field> sources = schema().fields().stream()
                .filter(field -> keys.contains(table.positionOf(field.name()))
                        || (hasField && field.type().kind().hasFields()))
                .toList();
        return sources.isEmpty() ? schema().select(0) : Schema.of(sources);
    }

    /** Starts the files of one partition. The tag tells this attempt's from those of every other. */
    public PartWriter writer(Storage storage, String tag, int partition, WriterOptions resources) {
        return new PartWriter(this, new Drafts(new Log(storage, root), writerId, tag).as(origin), partition, resources);
    }

    /** Starts the survey of one of some tasks, which together take about so many samples. */
    public Survey.Taker survey(int task, int tasks, int samples) {
        return new Survey.Taker(this, task, tasks, samples);
    }

    double mostFileBytes() {
        return mostFileBytes;
    }

    Layout layout() {
        return parsed().layout;
    }

    Batch toTable(Batch given) {
        Schema table = layout().schema();
        return given.schema().equals(table) ? given : Widening.widen(given, table);
    }

    /** Returns the partition columns of rows in the table's columns. */
    Batch keysOf(Batch rows) {
        return Schemas.view(rows, keyNames());
    }

    /** Returns the partition columns, given rows that have the {@link #partitionSources}. */
    Batch keysOfSources(Batch sources) {
        return Widening.widen(sources, Schemas.select(layout().schema(), keyNames()));
    }

    private List<String> keyNames() {
        return requireNonNull(layout().partitioning()).names();
    }

    private Parsed parsed() {
        Parsed known = parsed;
        if (known == null) {
            Schema given = Schema.parse(givenText);
            Layout layout = LayoutCodec.parse(layoutText);
            known = new Parsed(given, layout);
            parsed = known;
        }
        return known;
    }
}
