package io.staffa.spark.internal.catalog;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.Statement;
import io.staffa.spark.internal.read.Pushdown;
import io.staffa.spark.internal.read.Source;
import io.staffa.spark.internal.types.SparkTypes;
import io.staffa.spark.internal.write.Insert;
import io.staffa.table.TableEditor;
import io.staffa.table.TableLocation;
import io.staffa.writer.WriterOptions;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsDeleteV2;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** A file, folder or table, under the columns that Spark knows it by. Each query reads its newest state. */
public final class SparkTable implements SupportsRead, SupportsWrite, SupportsDeleteV2 {
    private final Place place;
    private final StructType schema;
    private final List<Transform> partitioning;
    private final Statement loadedBy;

    public SparkTable(Place place, StructType schema, List<Transform> partitioning, Statement loadedBy) {
        this.place = place;
        // As in Spark's own file sources, since nothing keeps other writers to a declared NOT NULL.
        this.schema = schema.asNullable();
        this.partitioning = partitioning;
        this.loadedBy = loadedBy;
    }

    Place place() {
        return place;
    }

    @Override
    public String name() {
        return place.name();
    }

    @Override
    public Column[] columns() {
        return CatalogV2Util.structTypeToV2Columns(schema);
    }

    /**
     * A table that was declared without partition columns has the stored ones. They are not inferred into the catalog,
     * which wants them to be the last columns.
     */
    @Override
    public Transform[] partitioning() {
        if (!place.isInCatalog()
                || partitioning.stream().anyMatch(clause -> clause.name().equals("identity"))) {
            return partitioning.toArray(new Transform[0]);
        }
        List<String> stored = place.storedPartitions().orElse(List.of());
        List<Transform> found = stored.stream()
                .flatMap(name -> Arrays.stream(schema.fieldNames()).filter(name::equalsIgnoreCase))
                .map(name -> Expressions.identity(QuotingUtils.quoteIdentifier(name)))
                .toList();
        return Stream.concat(found.size() == stored.size() ? found.stream() : Stream.empty(), partitioning.stream())
                .toArray(Transform[]::new);
    }

    /** Without BATCH_WRITE, {@code save} falls back to the interface that has every save mode. */
    @Override
    public Set<TableCapability> capabilities() {
        Set<TableCapability> capabilities = EnumSet.of(
                TableCapability.BATCH_READ,
                TableCapability.V1_BATCH_WRITE,
                TableCapability.TRUNCATE,
                TableCapability.OVERWRITE_BY_FILTER);
        if (place.isInCatalog()) {
            capabilities.addAll(List.of(TableCapability.BATCH_WRITE, TableCapability.OVERWRITE_DYNAMIC));
        }
        return capabilities;
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        KnownOptions.checkRead(options.asCaseSensitiveMap());
        if (place.isInCatalog() && options.containsKey(SparkTypes.NANOS_AS_LONG)) {
            throw new StaffaException("The option " + SparkTypes.NANOS_AS_LONG + " cannot change the columns of a"
                    + " table in Spark's catalog. Load its path, or give the option in CREATE TABLE");
        }
        Place read = placeWith(options);
        return new Pushdown(Source.newest(read, schema), read.options());
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        Map<String, String> own = new HashMap<>(info.options().asCaseSensitiveMap());
        if (!place.isInCatalog()) {
            // Spark repeats the options that a view was read with.
            own.keySet().removeIf(place.options()::containsKey);
        }
        KnownOptions.checkWrite(own, loadedBy == Statement.CREATE_AS_SELECT || loadedBy == Statement.REPLACE_AS_SELECT);
        CaseInsensitiveStringMap options = new CaseInsensitiveStringMap(own);
        // REPLACE TABLE takes nothing over from the table that was there.
        List<Transform> clauses = loadedBy == Statement.REPLACE_AS_SELECT ? partitioning : List.of(partitioning());
        return new Insert(placeWith(options), options, clauses, schema, loadedBy);
    }

    /** Loading a table does not check its properties, or one with a bad option could not be altered or dropped. */
    private Place placeWith(CaseInsensitiveStringMap options) {
        if (place.isInCatalog()) {
            KnownOptions.checkTable(place.options().asCaseSensitiveMap());
        }
        return place.with(options);
    }

    @Override
    public boolean canDeleteWhere(Predicate[] predicates) {
        return Source.newest(place, schema).filters().translate(predicates) != null;
    }

    @Override
    public void deleteWhere(Predicate[] predicates) {
        Source source = Source.newest(placeWith(CaseInsensitiveStringMap.empty()), schema);
        Storage storage = source.table().storage();
        String location = place.target(source.hadoop());
        if (new TableLocation(storage, location).holdsData()) {
            TableEditor.at(storage, location, WriterOptions.defaults())
                    .delete(source.filters().require(predicates));
        }
    }

    /** Spark finds cached rows by this, and refreshes them after a write only for a table of its catalog. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof SparkTable table
                        && place.isInCatalog()
                        && table.place.isInCatalog()
                        && name().equals(table.name())
                        && schema.equals(table.schema));
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }
}
