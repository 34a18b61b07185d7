package io.staffa.spark.internal.write;

import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.Statement;
import io.staffa.spark.internal.read.Source;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** INSERT INTO and INSERT OVERWRITE. The write takes the whole DataFrame, as it shuffles by its own partitioner. */
public final class Insert implements SupportsOverwriteV2, SupportsDynamicOverwrite, V1Write {
    private final Place place;
    private final WriteOptions options;
    private final StructType columns;
    private final Statement statement;
    private Predicate @Nullable [] replaced;

    public Insert(Place place, WriteOptions options, StructType columns, Statement statement) {
        this.place = place;
        this.options = options;
        this.columns = columns;
        this.statement = statement;
    }

    @Override
    public WriteBuilder overwrite(Predicate[] predicates) {
        replaced = predicates;
        return this;
    }

    @Override
    public WriteBuilder overwriteDynamicPartitions() {
        place.refuseRenamed(columns);
        return new PartitionOverwrite(new TableWrite(place, options, columns), options.partitionColumns(), columns);
    }

    @Override
    public Write build() {
        return this;
    }

    @Override
    public InsertableRelation toInsertableRelation() {
        return (rows, overwrite) -> {
            TableWrite write = new TableWrite(place, options, columns);
            if (statement == Statement.CREATE_AS_SELECT) {
                write.create(rows);
            } else if (statement == Statement.REPLACE_AS_SELECT) {
                write.replace(rows);
            } else if (replaced == null) {
                place.refuseRenamed(columns);
                write.append(rows);
            } else {
                write.overwrite(rows, Source.newest(place, columns).filters().require(replaced));
            }
        };
    }
}
