package io.staffa.spark.internal;

import java.util.Optional;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTableAsSelect;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;

/** What Spark is running. It hands a source statements that mean different things as the same insert. */
public enum Statement {
    CREATE_AS_SELECT,
    REPLACE_AS_SELECT,
    /** {@code REPLACE WHERE} or {@code writeTo(table).overwrite(condition)}, unlike an {@code INSERT OVERWRITE}. */
    OVERWRITE_WHERE,
    OTHER;

    /** Returns this thread's statement. */
    public static Statement running(SparkSession session) {
        LogicalPlan plan = execution(session).map(QueryExecution::logical).orElse(null);
        if (plan instanceof OverwriteByExpression overwrite && hasUsersCondition(overwrite)) {
            return OVERWRITE_WHERE;
        }
        if (plan instanceof ReplaceTableAsSelect) {
            return REPLACE_AS_SELECT;
        }
        return plan instanceof CreateTableAsSelect ? CREATE_AS_SELECT : OTHER;
    }

    public static Optional<QueryExecution> execution(SparkSession session) {
        return Optional.ofNullable(session.sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY()))
                .map(id -> SQLExecution.getQueryExecution(Long.parseLong(id)));
    }

    /** A condition that Spark made up has no place of its own in the SQL. Without SQL, only writeTo goes by name. */
    private static boolean hasUsersCondition(OverwriteByExpression overwrite) {
        var start = overwrite.origin().startIndex();
        return start.isDefined() ? !start.equals(overwrite.deleteExpr().origin().startIndex()) : overwrite.isByName();
    }
}
