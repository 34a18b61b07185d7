package io.staffa.spark.internal.write;

import io.staffa.format.StaffaException;
import io.staffa.spark.internal.read.StaffaScan;
import io.staffa.table.distributed.PinnedTable;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.columnar.InMemoryRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import scala.runtime.BoxedUnit;

/** Rows that were made from one version of a table must not replace those of a later one, which they never saw. */
final class ReadVersions {
    private final Path table;
    private final long replaced;
    private final Set<LogicalPlan> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private ReadVersions(String location, long replaced) {
        this.table = new Path(location);
        this.replaced = replaced;
    }

    /** Fails if an optimized query, or a cache that it uses, reads another version of the table. */
    static void require(LogicalPlan query, String location, long version) {
        new ReadVersions(location, version).visit(query);
    }

    private void visit(LogicalPlan plan) {
        plan.foreachWithSubqueries(node -> {
            if (node instanceof DataSourceV2ScanRelation relation && relation.scan() instanceof StaffaScan scan) {
                check(scan.source().table());
            } else if (node instanceof InMemoryRelation cache && seen.add(cache)) {
                visitCached(cache.cachedPlan());
            }
            return BoxedUnit.UNIT;
        });
    }

    /** Goes by the logical plans, as a lookup on the driver leaves no scan in the physical one. */
    private void visitCached(SparkPlan plan) {
        (plan instanceof AdaptiveSparkPlanExec adaptive ? adaptive.inputPlan() : plan).foreach(node -> {
            if (node.logicalLink().isDefined()) {
                visit(node.logicalLink().get());
            }
            return BoxedUnit.UNIT;
        });
    }

    private void check(PinnedTable read) {
        if (read.version() != replaced
                && read.locations().stream().map(Path::new).toList().equals(List.of(table))) {
            throw new StaffaException("Another writer changed " + table + " after this query read it, so it was not"
                    + " overwritten. Run it again, after uncaching any rows of that table");
        }
    }
}
