package io.staffa.tools.internal.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.reader.Scan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What one reference to a table has to give DuckDB, going by its plan. That plan's JSON is internal to DuckDB, so whatever is not
 * understood in it spares nothing.
 */
final class Pushdown {
    private final Schema schema;
    private final ShapeArguments shapes;
    private final BitSet columns = new BitSet();

    /** One for each time that the plan scans it. */
    private final List<Filter> filters = new ArrayList<>();

    private boolean isRepeated;
    private boolean readsVertices;
    private PlanFilters.@Nullable Distance nearest;
    private long nearestCount;

    Pushdown(Schema schema, ShapeArguments shapes) {
        this.schema = schema;
        this.shapes = shapes;
    }

    /** Tells each pushdown, by its table's name, what a plan has for it. Returns whether the plan joins anything. */
    static boolean readFrom(JsonNode plan, Map<String, Pushdown> byTable) {
        if (plan.path("error").asBoolean()) {
            byTable.values().forEach(pushdown -> pushdown.isRepeated = true);
        }
        boolean readsVertices = plan.toString().contains("\"vertex_extract\"");
        byTable.values().forEach(pushdown -> pushdown.readsVertices = readsVertices);
        return visit(plan.path("plans").path(0), new ArrayList<>(), byTable);
    }

    /** Returns whether DuckDB may read the rows more than once. */
    boolean isRepeated() {
        return isRepeated || filters.size() > 1;
    }

    /** Returns whether the query may take {@code p.x} or {@code p.y} of a shape. */
    boolean readsVertices() {
        return readsVertices;
    }

    Filter filter() {
        Filter filter =
                filters.isEmpty() ? Filter.all() : filters.size() == 1 ? filters.get(0) : new Filter.Or(filters);
        try {
            var unused = filter.columnsIn(schema);
            return filter;
        } catch (StaffaException pastLimits) {
            return Filter.all();
        }
    }

    /** A scan needs one column, even to count rows. */
    List<String> columns() {
        if (filters.isEmpty()) {
            return schema.names();
        }
        return columns.isEmpty()
                ? List.of(schema.fields().stream()
                        .filter(field -> field.type().isLongBacked())
                        .findFirst()
                        .orElse(schema.field(0))
                        .name())
                : columns.stream()
                        .mapToObj(position -> schema.field(position).name())
                        .toList();
    }

    /** Returns how many rows are wanted, if only the nearest to a place are. */
    OptionalLong nearestCount() {
        return nearest == null || isRepeated() ? OptionalLong.empty() : OptionalLong.of(nearestCount);
    }

    Scan narrow(Scan scan) {
        Scan narrowed = scan.select(columns()).filter(filter());
        return nearest == null || nearestCount().isEmpty()
                ? narrowed
                : narrowed.orderByDistance(nearest.column(), nearest.longitude(), nearest.latitude())
                        .limit(nearestCount);
    }

    /** Takes the operators above this one, the highest first. */
    private static boolean visit(JsonNode operator, List<JsonNode> above, Map<String, Pushdown> byTable) {
        Pushdown table =
                byTable.get(operator.path("function_data").path("table").asText());
        if (table != null && is(operator, "GET")) {
            table.addScan(operator, above);
        }
        boolean joins = operator.path("type").asText().matches(".*_(JOIN|PRODUCT)");
        above.add(operator);
        for (JsonNode child : operator.path("children")) {
            joins |= visit(child, above, byTable);
        }
        above.remove(above.size() - 1);
        return joins;
    }

    private void addScan(JsonNode scan, List<JsonNode> above) {
        PlanFilters translator = new PlanFilters(schema, shapes);
        List<@Nullable Field> read = new ArrayList<>();
        for (JsonNode index : scan.path("column_indexes")) {
            read.add(columnAt(index, scan.path("returned_types"), translator));
        }
        List<Filter> terms = new ArrayList<>();
        for (JsonNode filter : scan.path("table_filters").path("filters")) {
            terms.add(translator.ofColumn(
                    filter.path("value"), read.get(filter.path("key").asInt())));
        }
        PlanFilters.Inputs outputs = picked(read::get, scan.path("projection_ids"));
        PlanFilters.Inputs belowLast = outputs;
        int next = above.size() - 1;
        // DuckDB leaves a condition that could fail above the projections.
        for (; next >= 0 && (is(above.get(next), "FILTER") || is(above.get(next), "PROJECTION")); next--) {
            JsonNode expressions = above.get(next).path("expressions");
            PlanFilters.Inputs inputs = outputs;
            if (is(above.get(next), "FILTER")) {
                expressions.forEach(condition -> terms.add(translator.of(condition, inputs)));
                outputs = picked(inputs, above.get(next).path("projection_map"));
            } else {
                outputs = index -> translator.columnOf(expressions.path(index), inputs);
            }
            belowLast = inputs;
        }
        filters.add(new Filter.And(terms));
        isRepeated |= above.stream().anyMatch(operator -> is(operator, "RECURSIVE_CTE"));
        boolean dropsOtherRows = !translator.isExact()
                || scan.path("extra_info").has("sample_options")
                || scan.has("multi_column_filters")
                || scan.path("table_filters").size() > 1;
        if (next >= 0
                && next + 1 < above.size()
                && !dropsOtherRows
                && is(above.get(next + 1), "PROJECTION")
                && is(above.get(next), "TOP_N")) {
            noteNearest(above.get(next), above.get(next + 1).path("expressions"), belowLast, translator);
        }
    }

    private void noteNearest(JsonNode top, JsonNode selected, PlanFilters.Inputs inputs, PlanFilters translator) {
        JsonNode order = top.path("orders").path(0);
        if (top.path("orders").size() == 1
                && order.path("type").asText().equals("ASCENDING")
                && order.path("null_order").asText().equals("NULLS LAST")
                && order.path("expression").path("type").asText().equals("BOUND_REF")
                && top.path("limit").canConvertToInt()
                && top.path("offset").canConvertToInt()) {
            nearest = translator.distanceOf(
                    selected.path(order.path("expression").path("index").asInt()), inputs);
            nearestCount = top.path("limit").asLong() + top.path("offset").asLong();
        }
    }

    /** Notes that a column is read. Returns it, or the one field of it that the scan gives, or null for anything else. */
    private @Nullable Field columnAt(JsonNode index, JsonNode types, PlanFilters translator) {
        // Any higher number stands for no column.
        if (!index.path("index").canConvertToInt() || index.path("index").asInt() >= schema.size()) {
            return null;
        }
        int position = index.path("index").asInt();
        columns.set(position);
        Field field = schema.field(position);
        if (!index.path("index_type").asText().equals("PUSHDOWN_EXTRACT")) {
            return field;
        }
        readsVertices |= field.type().kind() == TypeKind.GEOMETRY;
        JsonNode type = types.path(position);
        for (JsonNode step = index.path("child_indexes");
                field != null && !step.isEmpty();
                step = step.get(0).path("child_indexes")) {
            int part = step.get(0).path("index").asInt();
            type = type.path("type_info").path("child_types").path(part).path("second");
            // The scan may be asked to cast the field too.
            field = step.size() == 1 && step.get(0).path("type").equals(type) ? translator.fieldOf(field, part) : null;
        }
        return field;
    }

    /** An operator with no list of positions passes on all its inputs. */
    private static PlanFilters.Inputs picked(PlanFilters.Inputs inputs, JsonNode positions) {
        return positions.isEmpty()
                ? inputs
                : index -> inputs.at(positions.path(index).asInt());
    }

    private static boolean is(JsonNode operator, String kind) {
        return operator.path("type").asText().equals("LOGICAL_" + kind);
    }
}
