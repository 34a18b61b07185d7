package io.staffa.spark;

import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.Statement;
import io.staffa.spark.internal.catalog.KnownOptions;
import io.staffa.spark.internal.catalog.SparkTable;
import io.staffa.spark.internal.catalog.TableDefinition;
import io.staffa.spark.internal.write.TableWrite;
import io.staffa.spark.internal.write.WriteOptions;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.connector.catalog.SupportsV1OverwriteWithSaveAsTable;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.jdk.javaapi.CollectionConverters;

/** The data source that Spark finds under the name {@code staffa}. */
public final class StaffaSource
        implements SupportsV1OverwriteWithSaveAsTable, CreatableRelationProvider, DataSourceRegister {
    /** For Spark. */
    public StaffaSource() {}

    @Override
    public String shortName() {
        return "staffa";
    }

    @Override
    public boolean supportsExternalMetadata() {
        return true;
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        Place place = new Place(SparkSession.active(), options);
        TableDefinition.checkRunning(place.session());
        if (!place.isInCatalog()) {
            KnownOptions.checkRead(options.asCaseSensitiveMap());
        }
        return place.storedSchema();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        SparkSession session = SparkSession.active();
        TableDefinition.checkRunning(session);
        return new SparkTable(
                new Place(session, new CaseInsensitiveStringMap(properties)),
                schema,
                List.of(partitioning),
                Statement.running(session));
    }

    /** Serves {@code save}, which Spark offers in every mode only through this older interface. */
    @Override
    public BaseRelation createRelation(
            SQLContext context,
            SaveMode mode,
            scala.collection.immutable.Map<String, String> parameters,
            Dataset<Row> rows) {
        // Hadoop's settings need the letter case that they were given in.
        Map<String, String> given = CollectionConverters.asJava(
                parameters instanceof CaseInsensitiveMap<String> folded ? folded.originalMap() : parameters);
        KnownOptions.checkWrite(given, false);
        WriteOptions options = WriteOptions.ofWrite(new CaseInsensitiveStringMap(given));
        new TableWrite(new Place(rows.sparkSession(), options.options()), options, options, rows.schema())
                .save(rows, mode);
        return new BaseRelation() {
            @Override
            public SQLContext sqlContext() {
                return context;
            }

            @Override
            public StructType schema() {
                return rows.schema();
            }
        };
    }

    /** The write itself refuses what it cannot store, and says what to do. */
    @Override
    public boolean supportsDataType(DataType type) {
        return true;
    }
}
