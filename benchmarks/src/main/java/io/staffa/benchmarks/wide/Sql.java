package io.staffa.benchmarks.wide;

import static java.util.stream.Collectors.joining;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.reader.Aggregate;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes queries as DuckDB's SQL. */
final class Sql {
    private Sql() {}

    static String of(Query query, String from) {
        String outputs = Stream.concat(
                        query.columns().stream(), query.aggregates().stream().map(Sql::output))
                .collect(joining(", "));
        StringBuilder sql = new StringBuilder("SELECT " + (outputs.isEmpty() ? "*" : outputs) + " FROM " + from);
        if (!query.filter().equals(Filter.all())) {
            sql.append(" WHERE ").append(of(query.filter()));
        }
        if (!query.columns().isEmpty() && !query.aggregates().isEmpty()) {
            sql.append(" GROUP BY ").append(String.join(", ", query.columns()));
        }
        if (!query.order().isEmpty()) {
            sql.append(query.order().stream().map(Sql::key).collect(joining(", ", " ORDER BY ", "")));
        }
        return query.limit() == 0 ? sql.toString() : sql + " LIMIT " + query.limit();
    }

    static String of(Filter filter) {
        if (filter instanceof Filter.Comparison comparison) {
            return comparison.column() + " " + symbol(comparison.operator()) + " " + literal(comparison.literal());
        } else if (filter instanceof Filter.In in) {
            return in.column() + in.literals().stream().map(Sql::literal).collect(joining(", ", " IN (", ")"));
        } else if (filter instanceof Filter.Like like) {
            return like.column() + " LIKE " + literal(like.pattern());
        } else if (filter instanceof Filter.And and) {
            return joined(and.terms(), " AND ");
        } else if (filter instanceof Filter.Or or) {
            return joined(or.terms(), " OR ");
        } else if (filter instanceof Filter.Not not) {
            return "NOT (" + of(not.term()) + ")";
        }
        throw new IllegalArgumentException("No SQL for " + filter);
    }

    static String literal(@Nullable Object value) {
        if (value == null || value instanceof Number) {
            return String.valueOf(value);
        } else if (value instanceof LocalDate day) {
            return "DATE '" + day + "'";
        } else if (value instanceof LocalDateTime time) {
            return "TIMESTAMP '" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + "'";
        }
        return "'" + value.toString().replace("'", "''") + "'";
    }

    private static String joined(List<Filter> terms, String operator) {
        return terms.stream().map(Sql::of).collect(joining(operator, "(", ")"));
    }

    private static String key(SortColumn key) {
        return key.name() + (key.descending() ? " DESC" : "");
    }

    private static String output(Aggregate aggregate) {
        String column = aggregate.column() == null ? "*" : aggregate.column();
        String call = switch (aggregate.function()) {
            case COUNT_DISTINCT -> "count(DISTINCT " + column + ")";
            case QUANTILE_DISC -> "quantile_disc(" + column + ", " + aggregate.fraction() + ")";
            case COUNT, SUM, MIN, MAX, AVG -> aggregate.function() + "(" + column + ")";
        };
        return call + " AS \"" + aggregate.name() + "\"";
    }

    private static String symbol(Filter.Operator operator) {
        return switch (operator) {
            case EQUAL -> "=";
            case NOT_EQUAL -> "<>";
            case LESS -> "<";
            case LESS_OR_EQUAL -> "<=";
            case GREATER -> ">";
            case GREATER_OR_EQUAL -> ">=";
            case NOT_DISTINCT -> "IS NOT DISTINCT FROM";
        };
    }
}
