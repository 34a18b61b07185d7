package io.staffa.spark.internal;

import io.staffa.format.StaffaException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import scala.Option;
import scala.runtime.BoxedUnit;

/** What Spark is running when it loads a table. It hands the rows of a new table to the source as a plain insert. */
public enum Statement {
    CREATE_AS_SELECT,
    REPLACE_AS_SELECT,
    OTHER;

    /** Returns this thread's statement, and stops one that would delete the rows that it is about to read. */
    public static Statement running(SparkSession session) {
        String id = session.sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
        QueryExecution execution = id == null ? null : SQLExecution.getQueryExecution(Long.parseLong(id));
        LogicalPlan plan = execution == null ? null : execution.logical();
        if (plan instanceof ReplaceTableAsSelect replace) {
            managedTarget(session, replace).ifPresent(target -> refuseReading(target, replace.query()));
            return REPLACE_AS_SELECT;
        }
        return plan instanceof CreateTableAsSelect ? CREATE_AS_SELECT : OTHER;
    }

    private static Optional<CatalogTable> managedTarget(SparkSession session, ReplaceTableAsSelect replace) {
        if (!(replace.name() instanceof ResolvedIdentifier name) || !CatalogV2Util.isSessionCatalog(name.catalog())) {
            return Optional.empty();
        }
        TableIdentifier target = new TableIdentifier(
                name.identifier().name(), Option.apply(name.identifier().namespace()[0]));
        try {
            return Optional.of(session.sessionState().catalog().getTableMetadata(target))
                    .filter(table -> table.tableType().equals(CatalogTableType.MANAGED()));
        } catch (AnalysisException noSuchTable) {
            return Optional.empty();
        }
    }

    /** Spark drops a managed table, files and all, before it runs the query that replaces it. */
    private static void refuseReading(CatalogTable replaced, LogicalPlan query) {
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
}
