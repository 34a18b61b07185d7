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
import io.staffa.table.internal.distributed.DistributedWrite;
import io.staffa.table.internal.distributed.PartWriter;
import io.staffa.table.internal.distributed.PinnedTable;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.errors.QueryCompilationErrors;
import org.apache.spark.sql.types.StructType;

/** Decides what a write does to what is there, and commits it once, on the driver. */
public final class TableWrite {
    private final WriteOptions options;
    private final Dataset<Row> rows;
    private final StructType columns;
    private final Configuration hadoop;
    private final Storage storage;
    private final String location;
    private final boolean exists;

    /** Takes the rows' columns as the table names them. */
    public TableWrite(Place place, WriteOptions options, Dataset<Row> rows, StructType columns) {
        this.options = options;
        this.rows = rows;
        this.columns = columns;
        this.hadoop = place.hadoop();
        this.storage = new HadoopStorage(hadoop);
        this.location = place.target(hadoop);
        this.exists = Place.holdsData(storage, location);
    }

    public void save(SaveMode mode) {
        switch (mode) {
            case Append -> append();
            case Overwrite -> {
                if (exists && options.overwritesPartitionsOnly()) {
                    run(startAppend(), (write, files) -> write.commitInPlaceOfEqual(options.partitionColumns(), files));
                } else {
                    run(startNew(), DistributedWrite::commit);
                }
            }
            case ErrorIfExists, Ignore -> {
                if (!exists) {
                    run(startNew(), DistributedWrite::commit);
                } else if (mode == SaveMode.ErrorIfExists) {
                    // Spark's own error, which programs catch.
                    org.apache.spark.unsafe.Platform.throwException(QueryCompilationErrors.outputPathAlreadyExistsError(
                            new org.apache.hadoop.fs.Path(location)));
                }
            }
        }
    }

    void append() {
        run(exists ? startAppend() : startNew(), DistributedWrite::commit);
    }

    /** Replaces the rows where a filter is true. The table keeps its layout, unless all is replaced by another. */
    void overwrite(Filter old) {
        boolean isNew = !exists || (old.equals(Filter.all()) && (options.namesLayout() || !hasStoredColumns()));
        run(isNew ? startNew() : startAppend(), (write, files) -> write.commitInPlaceOf(old, files));
    }

    private boolean hasStoredColumns() {
        Schema stored = storedSchema();
        return StaffaTypes.fits(columns, DataType.struct(stored)) && stored.size() == columns.size();
    }

    private DistributedWrite startNew() {
        // A column that is a geometry stays one, since Spark's catalog knows it only as bytes.
        Schema schema = options.schemaOf(
                columns, exists && Table.hasLog(storage, location) && options.isOfCatalog() ? storedSchema() : null);
        TableOptions table = options.tableOptions(columns, schema);
        return exists
                ? DistributedWrite.replace(storage, location, schema, table)
                : DistributedWrite.create(storage, location, schema, table);
    }

    private DistributedWrite startAppend() {
        return DistributedWrite.append(storage, location, options.schemaOf(columns, storedSchema()));
    }

    private Schema storedSchema() {
        if (!Table.hasLog(storage, location)) {
            throw new StaffaException("Cannot change " + location
                    + ": it is a file or a plain folder, and Spark writes only Staffa tables. Write to a new path");
        }
        return PinnedTable.newest(storage, List.of(location)).schema();
    }

    private void run(DistributedWrite write, BiConsumer<DistributedWrite, List<PartWriter.Files>> commit) {
        try (write) {
            commit.accept(
                    write, WriteStages.run(write, rows, columns, ExecutorStorage.send(rows.sparkSession(), hadoop)));
        }
    }
}
