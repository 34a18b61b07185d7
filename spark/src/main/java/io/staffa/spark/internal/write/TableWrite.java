package io.staffa.spark.internal.write;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.types.StaffaTypes;
import io.staffa.table.Table;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.Tables;
import io.staffa.table.internal.distributed.DistributedWrite;
import io.staffa.table.internal.distributed.PartWriter;
import io.staffa.table.internal.distributed.PinnedTable;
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
    private final StructType columns;
    private final Configuration hadoop;
    private final Storage storage;
    private final String location;
    private final boolean exists;

    private interface Start {
        DistributedWrite of(Storage storage, String location, Schema schema, TableOptions options);
    }

    /** Takes the rows' columns as the table names them. */
    public TableWrite(Place place, WriteOptions options, StructType columns) {
        this.session = place.session();
        this.options = options;
        this.columns = columns;
        this.hadoop = place.hadoop();
        this.storage = new HadoopStorage(hadoop);
        this.location = place.target(hadoop);
        this.exists = Place.holdsData(storage, location);
    }

    public void save(Dataset<Row> rows, SaveMode mode) {
        switch (mode) {
            case Append -> {
                requireKeptIntervals();
                append(rows);
            }
            case Overwrite -> {
                if (options.overwritesPartitionsOnly()) {
                    requireKeptIntervals();
                    run(rows, startPartialOverwrite(), this::commitInPlaceOfPartitions);
                } else {
                    replace(rows);
                }
            }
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

    void replace(Dataset<Row> rows) {
        run(rows, startNew(DistributedWrite::replace, null), DistributedWrite::commit);
    }

    void append(Dataset<Row> rows) {
        run(rows, exists ? startAppend() : startNew(DistributedWrite::firstAppend, null), DistributedWrite::commit);
    }

    /** Replaces the rows where a filter is true. The table keeps its layout, unless all is replaced by another. */
    void overwrite(Dataset<Row> rows, Filter old) {
        boolean isRemade = exists && old.equals(Filter.all()) && (options.namesLayout() || !hasStoredColumns());
        run(
                rows,
                // A column that is a geometry stays one, since Spark's catalog knows it only as bytes.
                isRemade ? startNew(DistributedWrite::replace, storedSchema()) : startPartialOverwrite(),
                (write, files) -> write.commitInPlaceOf(old, files));
    }

    DistributedWrite startPartialOverwrite() {
        return exists ? startAppend() : startNew(DistributedWrite::create, null);
    }

    void commitInPlaceOfPartitions(DistributedWrite write, List<PartWriter.Files> files) {
        write.commitInPlaceOfEqual(options.partitionColumns(), files);
    }

    Broadcast<ExecutorStorage> executorStorage() {
        return ExecutorStorage.send(session, hadoop);
    }

    private void requireKeptIntervals() {
        if (exists && Tables.hasLog(storage, location)) {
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

    private DistributedWrite startAppend() {
        return DistributedWrite.append(storage, location, options.schemaOf(columns, storedSchema()));
    }

    private Schema storedSchema() {
        if (!Tables.hasLog(storage, location)) {
            throw new StaffaException("Cannot change " + location
                    + ": it is a file or a plain folder, and Spark writes only Staffa tables. Write to a new path");
        }
        return PinnedTable.newest(storage, List.of(location)).schema();
    }

    private void run(
            Dataset<Row> rows, DistributedWrite write, BiConsumer<DistributedWrite, List<PartWriter.Files>> commit) {
        try (write) {
            commit.accept(write, WriteStages.run(write, rows, columns, executorStorage()));
        }
    }
}
