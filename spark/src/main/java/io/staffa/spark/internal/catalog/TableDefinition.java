package io.staffa.spark.internal.catalog;

import io.staffa.format.StaffaException;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.spark.internal.Place;
import io.staffa.spark.internal.Statement;
import io.staffa.spark.internal.write.OverwriteMode;
import io.staffa.table.TableLocation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Checks a statement that creates or replaces a table of the catalog. Spark loads the old table before it drops it,
 * files and all if it is managed, so that is the last chance to refuse.
 */
public final class TableDefinition {
    private TableDefinition() {}

    /** Checks this thread's statement, if it is such a one. */
    public static void checkRunning(SparkSession session) {
        LogicalPlan plan =
                Statement.execution(session).map(QueryExecution::logical).orElse(null);
        if (plan instanceof CreateTable create) {
            checkOptions(session, create.tableSpec(), Map.of());
        } else if (plan instanceof ReplaceTable replace) {
            checkOptions(session, replace.tableSpec(), Map.of());
        } else if (plan instanceof CreateTableAsSelect create) {
            checkOptions(session, create.tableSpec(), CollectionConverters.asJava(create.writeOptions()));
        } else if (plan instanceof ReplaceTableAsSelect replace) {
            checkOptions(session, replace.tableSpec(), CollectionConverters.asJava(replace.writeOptions()));
            target(session, replace).ifPresent(old -> {
                refuseReading(old, replace.query());
                refuseLosingPartitions(session, old, replace);
            });
        }
    }

    private static void checkOptions(SparkSession session, TableSpecBase spec, Map<String, String> writeOptions) {
        if (spec instanceof TableSpec resolved && isStaffa(session, spec.provider())) {
            KnownOptions.checkTable(CollectionConverters.asJava(CatalogV2Util.convertTableProperties(resolved)));
            KnownOptions.checkWrite(writeOptions, true);
        }
    }

    /** A provider is a short name or a class's. */
    private static boolean isStaffa(SparkSession session, Option<String> provider) {
        String name = provider.isDefined()
                ? provider.get()
                : session.sessionState().conf().defaultDataSourceName();
        return name.equalsIgnoreCase("staffa") || name.startsWith("io.staffa.");
    }

    private static Optional<CatalogTable> target(SparkSession session, ReplaceTableAsSelect replace) {
        if (!(replace.name() instanceof ResolvedIdentifier name) || !CatalogV2Util.isSessionCatalog(name.catalog())) {
            return Optional.empty();
        }
        TableIdentifier target = new TableIdentifier(
                name.identifier().name(), Option.apply(name.identifier().namespace()[0]));
        try {
            return Optional.of(session.sessionState().catalog().getTableMetadata(target));
        } catch (AnalysisException noSuchTable) {
            return Optional.empty();
        }
    }

    private static boolean isManaged(CatalogTable table) {
        return table.tableType().equals(CatalogTableType.MANAGED());
    }

    private static void refuseReading(CatalogTable replaced, LogicalPlan query) {
        if (!isManaged(replaced)) {
            return;
        }
        query.foreachWithSubqueries(node -> {
            if (node instanceof DataSourceV2Relation relation && relation.table() instanceof SparkTable read) {
                Configuration hadoop = read.place().hadoop();
                List<Path> paths =
                        read.place().locations(hadoop).stream().map(Path::new).toList();
                if (paths.contains(new Path(replaced.location()))) {
                    throw new StaffaException("Cannot replace " + replaced.qualifiedName()
                            + " by a query that reads it, as Spark would delete its files first."
                            + " Use INSERT OVERWRITE, or write to another table");
                }
            }
            return BoxedUnit.UNIT;
        });
    }

    /** Partitions outlive the drop only in an external table that is made anew in its place, in the dynamic mode. */
    private static void refuseLosingPartitions(SparkSession session, CatalogTable old, ReplaceTableAsSelect replace) {
        if (!isStaffa(session, old.provider())) {
            return;
        }
        Map<String, String> options = CollectionConverters.asJava(replace.writeOptions());
        Map<String, String> properties = new HashMap<>(CollectionConverters.asJava(old.properties()));
        properties.put("path", new Path(old.location()).toString());
        Place place = new Place(session, new CaseInsensitiveStringMap(properties));
        OverwriteMode asked = OverwriteMode.in(options).orElseGet(() -> OverwriteMode.of(properties, session));
        if (!asked.keepsPartitions(options)) {
            return;
        }
        Option<String> location = replace.tableSpec().location();
        Optional<List<String>> stored = place.storedPartitions();
        boolean knowsPartitions =
                replace.partitioning().exists(clause -> clause.name().equals("identity"))
                        || !stored.orElse(List.of()).isEmpty();
        boolean areKept = knowsPartitions
                && !isManaged(old)
                && location.isDefined()
                && place.isAt(location.get())
                && OverwriteMode.of(options, session) == OverwriteMode.DYNAMIC;
        boolean mayHaveAny = knowsPartitions
                || stored.isEmpty()
                || old.partitionColumnNames().nonEmpty();
        if (mayHaveAny && !areKept && new TableLocation(new HadoopStorage(place.hadoop()), place.name()).holdsData()) {
            throw new StaffaException("Cannot overwrite only some partitions of " + old.qualifiedName()
                    + " in this way, as Spark would drop the whole table first. Use insertInto, or"
                    + " writeTo(table).overwritePartitions(). To replace it all, give the option "
                    + OverwriteMode.OPTION + "=static");
        }
    }
}
