package io.staffa.tools.internal.sql;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.tools.internal.output.HeldResult;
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

/** A SELECT on one file, table or folder that Staffa can run alone. Anything else is {@link Unsupported}. */
public final class SqlQuery {
    /** The scan that answers a query, and its filter. */
    public static final class Translation {
        private final Scan scan;
        private final Filter filter;
        private final List<SelectedRows.Column> columns;
        private final @Nullable CellCounts cells;

        private Translation(Scan scan, Filter filter, List<SelectedRows.Column> columns, @Nullable CellCounts cells) {
            this.scan = scan;
            this.filter = filter;
            this.columns = columns;
            this.cells = cells;
        }

        public Filter filter() {
            return filter;
        }

        /** Returns false if the result has no {@link Result#stats}, as several scans make it. */
        public boolean isOneScan() {
            return cells == null;
        }

        public Result execute(Plan plan, int threads) {
            Scan tuned = scan.plan(plan).threads(threads);
            return new SelectedRows(cells == null ? tuned.execute() : new HeldResult(cells.count(tuned)), columns);
        }
    }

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
                return new Translation(scan, filter, list.columns(cells::position, false), cells);
            }
            ResultShape shape = new ResultShape(list, grouping, order);
            scan = shape.apply(scan);
            if (select.getLimit() != null) {
                scan = scan.limit(rows(select.getLimit()));
            }
            return new Translation(scan, filter, list.columns(shape::position, true), null);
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

    /** Parsers recurse over chains of operators, which no count of parentheses bounds. */
    public static <T> T withinStack(Supplier<T> step) {
        try {
            return step.get();
        } catch (StackOverflowError e) {
            throw new StaffaException("An expression is too long", e);
        }
    }
}
