package io.staffa.spark.internal.write;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.StoredPartitions;
import io.staffa.spark.internal.types.StaffaTypes;
import io.staffa.table.Table;
import io.staffa.table.TableLocation;
import io.staffa.table.TableOptions;
import io.staffa.table.distributed.DistributedWrite;
import io.staffa.table.distributed.PartWriter;
import io.staffa.table.distributed.PinnedTable;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.errors.QueryCompilationErrors;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Decides what a write does to what is there, and commits it once, on the driver. */
public final class TableWrite {
    private final SparkSession session;
    private final WriteOptions options;
    private final WriteOptions own;
    private final StructType columns;
    private final Configuration hadoop;
    private final Storage storage;
    private final String location;
    private final boolean exists;

    private interface Start {
        DistributedWrite of(Storage storage, String location, Schema schema, TableOptions options);
    }

    /**
     * Starts deciding.
     *
     * @param options the table's and the write's together
     * @param own the write's alone
     * @param columns the rows', as the table names them
     */
    public TableWrite(Place place, WriteOptions options, WriteOptions own, StructType columns) {
        this.session = place.session();
        this.options = options;
        this.own = own;
        this.columns = columns;
        this.hadoop = place.hadoop();
        this.storage = new HadoopStorage(hadoop);
        this.location = place.target(hadoop);
        this.exists = new TableLocation(storage, location).holdsData();
    }

    public void save(Dataset<Row> rows, SaveMode mode) {
        switch (mode) {
            case Append -> {
                requireKeptIntervals();
                append(rows);
            }
            case Overwrite -> replace(rows, OverwriteMode.of(options.options(), session));
            case ErrorIfExists, Ignore -> {
                if (!exists) {
                    create(rows);
                } else if (mode == SaveMode.ErrorIfExists) {
                    // Spark's own error, which programs catch.
                    Platform.throwException(QueryCompilationErrors.outputPathAlreadyExistsError(new Path(location)));
                }
            }
        }
    }

    void create(Dataset<Row> rows) {
        if (exists) {
            throw new StaffaException("Cannot create a table of a query's rows in " + location
                    + ", which already holds data. Choose another location, or create the table without a query");
        }
        run(rows, startNew(DistributedWrite::create, null), DistributedWrite::commit);
    }

    /** Replaces the table with its columns and layout, or in the dynamic mode only partitions, if it has any. */
    void replace(Dataset<Row> rows, OverwriteMode mode) {
        List<String> partitions = mode == OverwriteMode.DYNAMIC ? partitionColumns() : List.of();
        if (partitions.isEmpty()) {
            runOverwrite(rows, startNew(DistributedWrite::replace, null), DistributedWrite::commit);
        } else {
            requireKeptIntervals();
            overwritePartitions(rows, partitions);
        }
    }

    void append(Dataset<Row> rows) {
        run(
                rows,
                exists ? startAppend(false) : startNew(DistributedWrite::firstAppend, null),
                DistributedWrite::commit);
    }

    /** Replaces the rows where a filter is true. The table keeps its layout, unless all is replaced by another. */
    void overwrite(Dataset<Row> rows, Filter old) {
        boolean isRemade = exists && old.equals(Filter.all()) && (options.namesLayout() || !hasStoredColumns());
        runOverwrite(
                rows,
                // A column that is a geometry stays one, since Spark's catalog knows it only as bytes.
                isRemade ? startNew(DistributedWrite::replace, storedSchema()) : startPartialOverwrite(),
                (write, files) -> write.commitInPlaceOf(old, files));
    }

    void overwritePartitions(Dataset<Row> rows, List<String> partitions) {
        runOverwrite(rows, startPartialOverwrite(), (write, files) -> write.commitInPlaceOfEqual(partitions, files));
    }

    /** Returns the columns that a dynamic overwrite goes by: those that were named, or else the table's own. */
    List<String> partitionColumns() {
        List<String> partitions = !options.partitionColumns().isEmpty()
                ? options.partitionColumns()
                : StoredPartitions.of(storage, location)
                        .orElseThrow(() -> new StaffaException("Cannot overwrite partitions of " + location
                                + ", which does not record its partition columns. Name them with partitionBy or"
                                + " PARTITIONED BY, or replace all rows with " + OverwriteMode.OPTION + "=static"));
        Schema given = StaffaTypes.schemaOf(columns, null);
        for (String name : partitions) {
            if (given.find(List.of(name)) < 0 && !given.contains(name)) {
                throw new StaffaException("Cannot overwrite partitions of " + location
                        + ", as the rows lack its partition column \"" + name + "\". Add it, or replace all rows with "
                        + OverwriteMode.OPTION + "=static");
            }
        }
        return partitions;
    }

    DistributedWrite startPartialOverwrite() {
        return exists ? startAppend(true) : startNew(DistributedWrite::create, null);
    }

    /** Returns the table's newest version, which is 0 before its first commit. */
    long newestVersion() {
        return new TableLocation(storage, location).newestVersion();
    }

    String location() {
        return location;
    }

    Broadcast<ExecutorStorage> executorStorage() {
        return ExecutorStorage.send(session, hadoop);
    }

    private void requireKeptIntervals() {
        if (exists && new TableLocation(storage, location).isTable()) {
            try (Table table = Table.open(storage, List.of(location))) {
                KeptIntervals.require(table, columns, options.schemaOf(columns, table.schema()), location);
            }
        }
    }

    private boolean hasStoredColumns() {
        Schema stored = storedSchema();
        return StaffaTypes.fits(columns, DataType.struct(stored)) && stored.size() == columns.size();
    }

    private DistributedWrite startNew(Start start, @Nullable Schema knownTypes) {
        Schema schema = options.schemaOf(columns, knownTypes);
        return start.of(storage, location, schema, options.tableOptions(columns, schema));
    }

    /** An overwrite's partition columns say what it replaces, and so suit any layout. */
    private DistributedWrite startAppend(boolean overwrites) {
        DistributedWrite write =
                DistributedWrite.append(storage, location, options.schemaOf(columns, storedSchema()), own.files());
        try {
            KeptLayout layout = new KeptLayout(own, write.schema(), write.options(), location);
            if (own.namesLayout()) {
                layout.require(columns, StoredPartitions.of(storage, location).orElse(options.partitionColumns()));
            }
            if (!overwrites) {
                layout.requirePartitions();
            }
            return write;
        } catch (RuntimeException e) {
            write.close();
            throw e;
        }
    }

    private Schema storedSchema() {
        if (!new TableLocation(storage, location).isTable()) {
            throw new StaffaException("Cannot change " + location
                    + ": it is a file or a plain folder, and Spark writes only Staffa tables. Write to a new path");
        }
        return PinnedTable.newest(storage, List.of(location)).schema();
    }

    private void runOverwrite(
            Dataset<Row> rows, DistributedWrite write, BiConsumer<DistributedWrite, List<PartWriter.Files>> commit) {
        try (write) {
            ReadVersions.require(rows.queryExecution().optimizedPlan(), location, write.baseVersion());
            run(rows, write, commit);
        }
    }

    private void run(
            Dataset<Row> rows, DistributedWrite write, BiConsumer<DistributedWrite, List<PartWriter.Files>> commit) {
        try (write) {
            commit.accept(write, WriteStages.run(write, rows, columns, executorStorage()));
        }
    }
}
