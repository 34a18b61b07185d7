package io.staffa.spark.internal.write;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.Statement;
import io.staffa.spark.internal.read.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.V1Write;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.sources.InsertableRelation;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** INSERT INTO and INSERT OVERWRITE. The write takes the whole DataFrame, as it shuffles by its own partitioner. */
public final class Insert implements SupportsOverwriteV2, SupportsDynamicOverwrite, V1Write {
    private final Place place;
    private final WriteOptions options;
    private final WriteOptions own;
    private final StructType columns;
    private final Statement loadedBy;
    private Predicate @Nullable [] replaced;

    /** Takes the place with all options, and apart from it those of this write alone. */
    public Insert(
            Place place,
            CaseInsensitiveStringMap own,
            List<Transform> partitioning,
            StructType columns,
            Statement loadedBy) {
        this.place = place;
        this.options = WriteOptions.ofInsert(place.options(), partitioning);
        this.own = WriteOptions.ofWrite(own);
        this.columns = columns;
        this.loadedBy = loadedBy;
    }

    @Override
    public WriteBuilder overwrite(Predicate[] predicates) {
        replaced = predicates;
        return this;
    }

    /** Spark calls this for {@code overwritePartitions}, and for an INSERT OVERWRITE by the session's mode alone. */
    @Override
    public WriteBuilder overwriteDynamicPartitions() {
        place.refuseRenamed(columns);
        TableWrite write = new TableWrite(place, options, own, columns);
        boolean isSessionDynamic = OverwriteMode.of(Map.of(), place.session()) == OverwriteMode.DYNAMIC;
        boolean isStatic = OverwriteMode.in(isSessionDynamic ? place.options() : own.options())
                .equals(Optional.of(OverwriteMode.STATIC));
        List<String> partitions = isStatic ? options.partitionColumns() : write.partitionColumns();
        // Spark has dropped the PARTITION clause, which a static overwrite would need.
        if (isStatic && !partitions.isEmpty()) {
            throw new StaffaException("The option " + OverwriteMode.OPTION + " is static, but Spark planned a dynamic"
                    + " overwrite of " + place.name() + ". Remove the option, or insert with " + OverwriteMode.SETTING
                    + "=static");
        }
        if (own.files() != 0) {
            throw new StaffaException("Spark decides the number of files when it overwrites partitions. Leave the"
                    + " option " + WriteOptions.FILES + " out");
        }
        return new PartitionOverwrite(place.session(), write, partitions, columns);
    }

    @Override
    public Write build() {
        return this;
    }

    @Override
    public InsertableRelation toInsertableRelation() {
        return (rows, overwrite) -> {
            TableWrite write = new TableWrite(place, options, own, columns);
            if (loadedBy == Statement.CREATE_AS_SELECT) {
                write.create(rows);
            } else if (loadedBy == Statement.REPLACE_AS_SELECT) {
                write.replace(
                        rows, mode().keepsPartitions(own.options()) ? OverwriteMode.DYNAMIC : OverwriteMode.STATIC);
            } else if (replaced == null) {
                place.refuseRenamed(columns);
                write.append(rows);
            } else {
                overwrite(write, rows, Source.newest(place, columns).filters().require(replaced));
            }
        };
    }

    /** Spark plans a static overwrite even where an option asks for a dynamic one. */
    private void overwrite(TableWrite write, Dataset<Row> rows, Filter old) {
        boolean hasCondition = Statement.running(place.session()) == Statement.OVERWRITE_WHERE;
        if (hasCondition && OverwriteMode.in(own.options()).equals(Optional.of(OverwriteMode.DYNAMIC))) {
            throw new StaffaException("An overwrite takes a condition or " + OverwriteMode.OPTION
                    + "=dynamic, not both. Leave one of them out");
        }
        List<String> partitions =
                !hasCondition && mode() == OverwriteMode.DYNAMIC ? write.partitionColumns() : List.of();
        if (partitions.isEmpty()) {
            write.overwrite(rows, old);
        } else {
            write.overwritePartitions(rows, partitions);
        }
    }

    private OverwriteMode mode() {
        return OverwriteMode.of(place.options(), place.session());
    }
}
