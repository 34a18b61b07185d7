package io.staffa.tools.internal.sql;

import io.staffa.format.StaffaException;
import io.staffa.reader.Scan;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.statement.select.GroupByElement;
import org.jspecify.annotations.Nullable;

/** A GROUP BY clause: its distinct columns, and whether it asks for subtotals; or else one geohash. */
record Grouping(List<String> columns, boolean rollup, ShapeFunction.@Nullable Cell cell) {
    static final Grouping NONE = new Grouping(List.of(), false, null);

    static Grouping of(GroupByElement clause, SelectList selected, Operands operands) {
        List<? extends Expression> keys = clause.getGroupByExpressionList();
        // A modifier, such as DESC, makes the clause print differently.
        if (keys == null || keys.isEmpty() || !clause.toString().equals("GROUP BY " + keys)) {
            throw operands.sql().unsupported(clause);
        }
        boolean rollup = false;
        if (keys.size() == 1 && keys.get(0) instanceof Function call && isRollup(call, operands)) {
            keys = call.getParameters();
            rollup = true;
        }
        List<String> names = new ArrayList<>();
        for (Expression key : keys) {
            if (!Operands.isColumn(key) && !SelectList.isPosition(key) && SpatialCall.of(key, operands) == null) {
                throw operands.sql().unsupported(clause);
            }
            Term term = selected.groupTerm(key);
            if (term.isAggregate()) {
                throw new StaffaException("GROUP BY " + operands.sql().restore(key) + " means " + term.name()
                        + ", which is an aggregate. Group by columns");
            }
            if (term.function() instanceof ShapeFunction.Cell cell && keys.size() == 1 && !rollup) {
                return new Grouping(List.of(), false, cell);
            }
            if (term.function() != null) {
                throw operands.sql().unsupported(clause);
            }
            names.add(term.name());
        }
        List<String> columns = names.stream().distinct().toList();
        if (rollup && columns.size() < names.size()) {
            throw Unsupported.sql("A ROLLUP that names a column twice");
        }
        return new Grouping(columns, rollup, null);
    }

    Scan apply(Scan scan) {
        if (columns.isEmpty()) {
            return scan;
        }
        return rollup ? scan.rollup(columns) : scan.groupBy(columns);
    }

    private static boolean isRollup(Function call, Operands operands) {
        return operands.sql().token(call.getName()).keyword().equals("ROLLUP")
                && call.getParameters() != null
                && !call.getParameters().isEmpty()
                && call.toString().equals(call.getName() + "(" + call.getParameters() + ")");
    }
}
