package io.staffa.tools.internal.sql;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.reader.Scan;
import io.staffa.tools.internal.output.OutputColumn;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.jspecify.annotations.Nullable;

/** One SELECT on one file, table or folder. */
public final class SqlQuery {
    /**
     * The scan that answers a query, its filter, and how its result's columns are printed.
     *
     * @param cells if not null, what makes the result out of the scan
     */
    public record Translation(
            Scan scan,
            Filter filter,
            List<OutputColumn> columns,
            @Nullable CellCounts cells) {}

    private final MaskedSql sql;
    private final PlainSelect select;
    private final String location;
    private final @Nullable String tableAlias;

    private SqlQuery(String text) {
        sql = new MaskedSql(text);
        if (!(sql.parse() instanceof PlainSelect plain)) {
            throw Unsupported.sql("A statement other than a plain SELECT");
        }
        select = plain;
        refuseOtherClauses();
        if (!(select.getFromItem() instanceof Table table)) {
            throw Unsupported.sql("A SELECT that is not FROM one 'path'");
        }
        Alias alias = table.getAlias();
        String plainAlias = alias == null ? "" : (alias.isUseAs() ? " AS " : " ") + alias.getName();
        if (!table.toString().equals(table.getName() + plainAlias)) {
            throw sql.unsupported("FROM " + table);
        }
        if (sql.token(table.getName()).kind() == Token.Kind.PATH) {
            throw new StaffaException("Put a path in 'single quotes', unlike " + sql.restore(table.getName()));
        }
        tableAlias = alias == null ? null : sql.alias(alias.getName());
        location = sql.token(table.getName()).content();
    }

    /** Parses a query, and refuses the clauses that have no translation. */
    public static SqlQuery parse(String text) {
        return withinStack(() -> new SqlQuery(text));
    }

    /** Returns the path after FROM. */
    public String location() {
        return location;
    }

    /** Translates the query for the table at {@link #location}. */
    public Translation translate(io.staffa.table.Table table) {
        Operands operands = new Operands(sql, table.schema(), tableAlias);
        return withinStack(() -> {
            SelectList list = new SelectList(operands, select.getSelectItems());
            Grouping grouping =
                    select.getGroupBy() == null ? Grouping.NONE : Grouping.of(select.getGroupBy(), list, operands);
            Map<Term, Boolean> order = list.order(Objects.requireNonNullElse(select.getOrderByElements(), List.of()));
            Scan scan = table.scan();
            Filter filter = Filter.all();
            if (select.getWhere() != null) {
                filter = new WhereClause(operands).translate(select.getWhere());
                scan = scan.filter(filter);
            }
            ShapeFunction.Cell cell = grouping.cell();
            if (cell != null) {
                CellCounts cells = new CellCounts(
                        cell, order, select.getLimit() == null ? Long.MAX_VALUE : rows(select.getLimit()));
                return new Translation(scan, filter, list.outputColumns(cells::values), cells);
            }
            ResultShape shape = new ResultShape(list, grouping, order);
            scan = shape.apply(scan);
            if (select.getLimit() != null) {
                scan = scan.limit(rows(select.getLimit()));
            }
            return new Translation(scan, filter, list.outputColumns(shape::values), null);
        });
    }

    /** Rebuilds the statement from the translated clauses alone. Whatever else it holds makes the two differ. */
    private void refuseOtherClauses() {
        if (select.getDistinct() != null) {
            throw Unsupported.sql("SELECT DISTINCT");
        }
        if (select.getJoins() != null && !select.getJoins().isEmpty()) {
            throw Unsupported.sql("A join");
        }
        // The condition is set aside, as printing a long one recurses once per term.
        var where = select.getWhere();
        String whole = select.withWhere(null).toString();
        select.setWhere(where);
        PlainSelect translated =
                new PlainSelect().withSelectItems(select.getSelectItems()).withFromItem(select.getFromItem());
        translated.setGroupByElement(select.getGroupBy());
        translated.setOrderByElements(select.getOrderByElements());
        translated.setLimit(select.getLimit());
        if (!translated.toString().equals(whole)) {
            throw sql.unsupported(whole);
        }
    }

    private long rows(Limit limit) {
        if (!(limit.getRowCount() instanceof LongValue rows)
                || !limit.toString().strip().equals("LIMIT " + rows)) {
            throw sql.unsupported(limit.toString().strip());
        }
        return rows.getBigIntegerValue().min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    }

    /** JSqlParser recurses over chains of operators, which no count of parentheses bounds. */
    static <T> T withinStack(Supplier<T> step) {
        try {
            return step.get();
        } catch (StackOverflowError e) {
            throw new StaffaException("An expression is too long. " + Unsupported.REMEDY, e);
        }
    }
}
