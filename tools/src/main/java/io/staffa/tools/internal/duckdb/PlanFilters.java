package io.staffa.tools.internal.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Filter.Operator;
import io.staffa.format.Filter.Relation;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.tools.internal.sql.LikePatterns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

/**
 * Translates the conditions in DuckDB's plan to filters. What it does not know, it leaves out, so a filter keeps every row that its
 * condition keeps.
 */
final class PlanFilters {
    private static final Map<String, Operator> OPERATORS = Map.of(
            "COMPARE_EQUAL", Operator.EQUAL,
            "COMPARE_NOTEQUAL", Operator.NOT_EQUAL,
            "COMPARE_LESSTHAN", Operator.LESS,
            "COMPARE_LESSTHANOREQUALTO", Operator.LESS_OR_EQUAL,
            "COMPARE_GREATERTHAN", Operator.GREATER,
            "COMPARE_GREATERTHANOREQUALTO", Operator.GREATER_OR_EQUAL,
            "COMPARE_NOT_DISTINCT_FROM", Operator.NOT_DISTINCT);

    private static final Set<String> EXACT_NUMBERS =
            Set.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "DECIMAL");

    /** The digits of a second that each has. In UTC, a cast to no fewer keeps the instant. */
    private static final Map<String, Integer> TIME_DIGITS = Map.of(
            "DATE",
            -1,
            "TIMESTAMP_MS",
            3,
            "TIMESTAMP",
            6,
            "TIMESTAMP WITH TIME ZONE",
            6,
            "TIMESTAMP_NS",
            9,
            "TIMESTAMPTZ_NS",
            9);

    private final Schema schema;
    private final ShapeArguments shapes;
    private boolean isExact = true;

    /** A distance on the sphere from a place to a column. */
    record Distance(String column, double longitude, double latitude) {}

    /** Finds the column that an expression's input is, if it is one. */
    interface Inputs {
        @Nullable
        Field at(int index);
    }

    PlanFilters(Schema schema, ShapeArguments shapes) {
        this.schema = schema;
        this.shapes = shapes;
    }

    /** Returns whether the filters so far keep no other rows than their conditions do. */
    boolean isExact() {
        return isExact;
    }

    /** Translates what the plan has attached to one column of a scan. */
    Filter ofColumn(JsonNode filter, @Nullable Field column) {
        if (column == null) {
            return unknown();
        }
        return switch (filter.path("filter_type").asText()) {
            case "LEGACY_CONSTANT_COMPARISON" ->
                compare(column, OPERATORS.get(filter.path("comparison_type").asText()), filter.path("constant"));
            case "LEGACY_IN_FILTER" -> in(column, filter.path("values"));
            case "LEGACY_IS_NULL" -> Filter.isNull(column.name());
            case "LEGACY_IS_NOT_NULL" -> Filter.isNotNull(column.name());
            case "LEGACY_CONJUNCTION_AND" ->
                new Filter.And(each(filter.path("child_filters"), term -> ofColumn(term, column)));
            case "LEGACY_CONJUNCTION_OR" ->
                new Filter.Or(each(filter.path("child_filters"), term -> ofColumn(term, column)));
            // It follows from a condition that the plan has elsewhere too.
            case "LEGACY_OPTIONAL_FILTER" ->
                new PlanFilters(schema, shapes).ofColumn(filter.path("child_filter"), column);
            case "EXPRESSION_FILTER" -> of(filter.path("expr"), index -> column);
            default -> unknown();
        };
    }

    /** Translates an expression that is a condition. */
    Filter of(JsonNode condition, Inputs inputs) {
        JsonNode children = condition.path("children");
        String type = condition.path("type").asText();
        Operator operator = OPERATORS.get(type);
        if (operator != null && children.size() == 2) {
            return isConstant(children.get(0))
                    ? compare(children.get(1), operator.mirrored(), children.get(0), inputs)
                    : compare(children.get(0), operator, children.get(1), inputs);
        }
        Field first = columnOf(children.path(0), inputs);
        return switch (type) {
            case "CONJUNCTION_AND" -> new Filter.And(each(children, term -> of(term, inputs)));
            case "CONJUNCTION_OR" -> new Filter.Or(each(children, term -> of(term, inputs)));
            case "OPERATOR_NOT" -> not(children.path(0), inputs);
            case "OPERATOR_IS_NULL" -> first == null ? unknown() : Filter.isNull(first.name());
            case "OPERATOR_IS_NOT_NULL" -> first == null ? unknown() : Filter.isNotNull(first.name());
            case "COMPARE_IN" ->
                first == null
                        ? unknown()
                        : in(first, each(children, item -> item.path("value")).subList(1, children.size()));
            case "COMPARE_NOT_IN" -> not(condition.<ObjectNode>deepCopy().put("type", "COMPARE_IN"), inputs);
            case "COMPARE_BETWEEN" -> between(condition, inputs);
            default -> {
                Field truth = columnOf(condition, inputs);
                yield truth != null && truth.type().equals(DataType.BOOLEAN)
                        ? Filter.equal(truth.name(), true)
                        : functionOf(condition).equals(ShapeFunctions.RELATES)
                                ? relation(children, inputs)
                                : text(condition, first);
            }
        };
    }

    /** Returns what an expression measures, if it is {@code ST_DistanceSphere} of a column and a point. */
    @Nullable
    Distance distanceOf(JsonNode expression, Inputs inputs) {
        ColumnAndShape pair = functionOf(expression).equals(ShapeFunctions.METRES)
                ? pairOf(expression.path("children"), inputs)
                : null;
        return pair != null
                        && pair.column.type().system().isEmpty()
                        && pair.shape instanceof Point place
                        && !place.isEmpty()
                        && Math.abs(place.getY()) <= 90
                ? new Distance(pair.column.name(), place.getX(), place.getY())
                : null;
    }

    private Filter unknown() {
        isExact = false;
        return Filter.all();
    }

    /** Only a filter that is NULL just where its condition is can be turned round. */
    private Filter not(JsonNode condition, Inputs inputs) {
        PlanFilters inner = new PlanFilters(schema, shapes);
        Filter filter = inner.of(condition, inputs);
        return inner.isExact ? Filter.not(filter) : unknown();
    }

    private Filter between(JsonNode condition, Inputs inputs) {
        JsonNode children = condition.path("children");
        JsonNode edges = condition.path("function_data");
        if (children.size() != 3 || !edges.has("lower_inclusive") || !edges.has("upper_inclusive")) {
            return unknown();
        }
        return Filter.and(
                compare(
                        children.get(0),
                        edges.path("lower_inclusive").asBoolean() ? Operator.GREATER_OR_EQUAL : Operator.GREATER,
                        children.get(1),
                        inputs),
                compare(
                        children.get(0),
                        edges.path("upper_inclusive").asBoolean() ? Operator.LESS_OR_EQUAL : Operator.LESS,
                        children.get(2),
                        inputs));
    }

    private Filter compare(JsonNode left, Operator operator, JsonNode right, Inputs inputs) {
        Distance distance = distanceOf(left, inputs);
        if (distance != null
                && (operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL)
                && PlanConstants.valueOf(right.path("value")) instanceof Double metres) {
            return Filter.withinMetres(
                    distance.column,
                    distance.longitude,
                    distance.latitude,
                    operator == Operator.LESS ? Math.nextDown(metres) : metres);
        }
        Field column = columnOf(left, inputs);
        if (column == null) {
            return unknown();
        }
        Field other = columnOf(right, inputs);
        return other != null
                        && other.type().equals(column.type())
                        && !other.type().kind().isNested()
                ? new Filter.ColumnComparison(column.name(), operator, other.name())
                : compare(column, operator, right.path("value"));
    }

    private Filter compare(Field column, @Nullable Operator operator, JsonNode constant) {
        Object value = PlanConstants.valueOf(constant);
        return operator == null || value == null || column.type().kind().isNested()
                ? unknown()
                : new Filter.Comparison(column.name(), operator, value);
    }

    private Filter in(Field column, Iterable<JsonNode> constants) {
        List<@Nullable Object> values = new ArrayList<>();
        constants.forEach(constant -> values.add(PlanConstants.valueOf(constant)));
        return values.contains(null) || column.type().kind().isNested() ? unknown() : Filter.in(column.name(), values);
    }

    private Filter text(JsonNode call, @Nullable Field column) {
        if (column == null
                || !column.type().equals(DataType.STRING)
                || call.path("children").size() != 2
                || !(PlanConstants.valueOf(call.path("children").path(1).path("value")) instanceof String text)) {
            return unknown();
        }
        String plain = text.replaceAll("[%_\\\\]", "\\\\$0");
        return switch (functionOf(call)) {
            case "~~" -> Filter.like(column.name(), LikePatterns.translate(text, ""));
            case "!~~" -> Filter.not(Filter.like(column.name(), LikePatterns.translate(text, "")));
            case "contains" -> Filter.like(column.name(), "%" + plain + "%");
            case "prefix", "starts_with" -> Filter.like(column.name(), plain + "%");
            case "suffix", "ends_with" -> Filter.like(column.name(), "%" + plain);
            default -> unknown();
        };
    }

    private Filter relation(JsonNode arguments, Inputs inputs) {
        ColumnAndShape pair = pairOf(arguments, inputs);
        if (pair == null
                || !(PlanConstants.valueOf(arguments.path(2).path("value")) instanceof String name)
                || !(PlanConstants.valueOf(arguments.path(3).path("value")) instanceof Double distance)) {
            return unknown();
        }
        Relation relation = Relation.valueOf(name);
        return new Filter.Spatial(
                pair.column.name(),
                isConstant(arguments.get(1)) ? relation : ShapeFunctions.mirrored(relation),
                pair.shape,
                distance);
    }

    private record ColumnAndShape(Field column, Geometry shape) {}

    private @Nullable ColumnAndShape pairOf(JsonNode arguments, Inputs inputs) {
        int constant = isConstant(arguments.path(1)) ? 1 : 0;
        JsonNode passed = argumentOf(ShapeFunctions.SHAPE, 1, arguments.path(1 - constant));
        Field column = columnOf(argumentOf("st_aswkb", 0, argumentOf("hex", 0, passed)), inputs);
        if (column == null
                || column.type().kind() != TypeKind.GEOMETRY
                || !(PlanConstants.valueOf(arguments.path(constant).path("value")) instanceof String text)) {
            return null;
        }
        GeometryVector shape = shapes.read(text);
        var unused = ShapeFunctions.commonType(column.type(), shape.type());
        return new ColumnAndShape(column, shape.geometryAt(0));
    }

    /** Returns the column or struct field that an expression is, perhaps under casts that change no value. */
    @Nullable
    Field columnOf(JsonNode expression, Inputs inputs) {
        JsonNode first = expression.path("children").path(0);
        if (expression.path("type").asText().equals("BOUND_REF")) {
            return inputs.at(expression.path("index").asInt());
        }
        if (expression.path("type").asText().equals("OPERATOR_CAST")) {
            return !expression.path("function_data").path("try_cast").asBoolean(true)
                            && keepsValues(typeOf(first), typeOf(expression))
                    ? columnOf(first, inputs)
                    : null;
        }
        Field struct = functionOf(expression).equals("struct_extract") ? columnOf(first, inputs) : null;
        return struct != null
                        && struct.type().kind() == TypeKind.STRUCT
                        && PlanConstants.valueOf(
                                        expression.path("children").path(1).path("value"))
                                instanceof String name
                ? fieldOf(struct, struct.type().fields().find(List.of(name)))
                : null;
    }

    /** Returns a struct's field under its full name, or null if there is none at that position. */
    @Nullable
    Field fieldOf(Field struct, int position) {
        return struct.type().kind() == TypeKind.STRUCT
                        && position >= 0
                        && position < struct.type().fields().size()
                ? schema.field(schema.firstFieldOf(schema.positionOf(struct.name())) + position)
                : null;
    }

    private static boolean keepsValues(JsonNode from, JsonNode to) {
        String one = from.path("id").asText();
        String other = to.path("id").asText();
        if (EXACT_NUMBERS.contains(one) && EXACT_NUMBERS.contains(other)) {
            return to.path("type_info").path("scale").asInt()
                    >= from.path("type_info").path("scale").asInt();
        }
        return (one.equals("GEOMETRY") && other.equals(one))
                || TIME_DIGITS.getOrDefault(one, Integer.MAX_VALUE)
                        <= TIME_DIGITS.getOrDefault(other, Integer.MIN_VALUE);
    }

    private static JsonNode typeOf(JsonNode expression) {
        return expression.path("return_type");
    }

    private static boolean isConstant(JsonNode expression) {
        return expression.path("type").asText().equals("VALUE_CONSTANT");
    }

    private static String functionOf(JsonNode expression) {
        JsonNode path = expression.path("qname").path("path");
        return path.path(path.size() - 1).asText();
    }

    private static JsonNode argumentOf(String function, int position, JsonNode call) {
        return functionOf(call).equals(function) ? call.path("children").path(position) : MissingNode.getInstance();
    }

    private static <T> List<T> each(JsonNode array, Function<JsonNode, T> translation) {
        List<T> all = new ArrayList<>();
        array.forEach(item -> all.add(translation.apply(item)));
        return all;
    }
}
