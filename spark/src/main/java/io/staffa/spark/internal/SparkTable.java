package io.staffa.spark.internal;

import io.staffa.format.storage.Storage;
import io.staffa.spark.internal.read.Pushdown;
import io.staffa.spark.internal.read.Source;
import io.staffa.spark.internal.write.Insert;
import io.staffa.spark.internal.write.WriteOptions;
import io.staffa.table.TableEditor;
import io.staffa.writer.WriterOptions;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsDeleteV2;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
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

    @Override
    public Transform[] partitioning() {
        return partitioning.toArray(new Transform[0]);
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
        return new Pushdown(Source.newest(place, schema), options);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        Map<String, String> options = new HashMap<>(place.options());
        options.putAll(info.options());
        return new Insert(
                place, WriteOptions.ofInsert(new CaseInsensitiveStringMap(options), partitioning), schema, loadedBy);
    }

    @Override
    public boolean canDeleteWhere(Predicate[] predicates) {
        return Source.newest(place, schema).filters().translate(predicates) != null;
    }

    @Override
    public void deleteWhere(Predicate[] predicates) {
        Source source = Source.newest(place, schema);
        Storage storage = source.table().storage();
        String location = place.target(source.hadoop());
        if (Place.holdsData(storage, location)) {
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
