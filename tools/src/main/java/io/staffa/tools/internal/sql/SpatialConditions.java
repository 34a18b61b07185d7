package io.staffa.tools.internal.sql;

import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.Filter.Operator;
import io.staffa.format.Geohash;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NullValue;
import org.locationtech.jts.geom.Geometry;

/** Translates the conditions on one call of an {@code ST_} function. */
record SpatialConditions(SpatialCall call) {
    private static final Pattern GEOHASH = Pattern.compile("[0-9b-hjkmnp-z]+");
    private static final Pattern PREFIX = Pattern.compile("[^%_\\\\]*+%*+");
    private static final String USES = "WHERE takes ST_Intersects, ST_Contains, ST_Within and ST_DWithin alone,"
            + " ST_DistanceSphere and ST_Distance compared with a number, and ST_GeoHash with =, <>, IN or LIKE 'prefix%'";

    /** Translates a call that is itself true or false. */
    Filter predicate() {
        if (!List.of("st_intersects", "st_contains", "st_within", "st_dwithin").contains(call.name())) {
            throw call.tooGeneral(USES);
        }
        call.requireArguments(call.name().equals("st_dwithin") ? 3 : 2);
        Field column = call.column(call.columnSide());
        Geometry shape = ShapeLiterals.beside(column, call);
        return switch (call.name()) {
            case "st_intersects" -> Filter.intersects(column.name(), shape);
            case "st_dwithin" -> Filter.withinDistance(column.name(), shape, call.number(2));
            default ->
                call.name().equals("st_contains") == (call.columnSide() == 0)
                        ? Filter.contains(column.name(), shape)
                        : Filter.within(column.name(), shape);
        };
    }

    Filter compare(Operator operator, Expression other) {
        ShapeFunction function = function();
        if (operator == Operator.NOT_DISTINCT) {
            throw call.tooGeneral(USES);
        }
        if (Operands.withoutParentheses(other) instanceof NullValue) {
            return unknown(function);
        }
        if (function instanceof ShapeFunction.Cell cell) {
            if (operator != Operator.EQUAL && operator != Operator.NOT_EQUAL) {
                throw call.tooGeneral(USES);
            }
            Filter equal = isCell(cell, call.operands().string(other));
            return operator == Operator.EQUAL ? equal : Filter.not(equal);
        }
        if (!Operands.isNumber(other)) {
            throw call.tooGeneral(USES);
        }
        double bound = call.operands().number(other).doubleValue();
        DoubleFunction<Filter> atMost = distance -> atMost(function, distance);
        // Distances are doubles, so to be less than one is to be at most the one before it.
        Filter less = atMost.apply(Math.nextDown(bound));
        return switch (operator) {
            case LESS -> less;
            case LESS_OR_EQUAL -> atMost.apply(bound);
            case GREATER -> Filter.not(atMost.apply(bound));
            case GREATER_OR_EQUAL -> Filter.not(less);
            case EQUAL, NOT_DISTINCT -> Filter.and(atMost.apply(bound), Filter.not(less));
            case NOT_EQUAL -> Filter.or(less, Filter.not(atMost.apply(bound)));
        };
    }

    Filter in(List<? extends Expression> list) {
        return new Filter.Or(
                list.stream().map(item -> compare(Operator.EQUAL, item)).toList());
    }

    /** Takes a pattern as {@link Filter#like} does. */
    Filter like(String pattern) {
        if (!(function() instanceof ShapeFunction.Cell cell)
                || !PREFIX.matcher(pattern).matches()) {
            throw call.tooGeneral(USES);
        }
        int wildcard = pattern.indexOf('%');
        return wildcard < 0 ? isCell(cell, pattern) : startsWith(cell, pattern.substring(0, wildcard));
    }

    private ShapeFunction function() {
        if (!List.of("st_distancesphere", "st_distance", "st_geohash").contains(call.name())) {
            throw call.tooGeneral(USES);
        }
        return ShapeFunction.of(call);
    }

    private Filter atMost(ShapeFunction function, double distance) {
        if (function instanceof ShapeFunction.Metres metres) {
            return Filter.withinMetres(metres.column(), metres.longitude(), metres.latitude(), distance);
        }
        Geometry target = ((ShapeFunction.Distance) function).target();
        return target.isEmpty()
                ? unknown(function)
                : unknownUnless(
                        Filter.isNotNull(part(function, GeometryVector.X)),
                        Filter.withinDistance(function.column(), target, distance),
                        function);
    }

    private Filter isCell(ShapeFunction.Cell cell, String hash) {
        return hash.length() == cell.length() ? startsWith(cell, hash) : ofPoints(cell, Filter.or());
    }

    private Filter startsWith(ShapeFunction.Cell cell, String prefix) {
        if (prefix.isEmpty()) {
            return ofPoints(cell, Filter.all());
        }
        boolean possible =
                prefix.length() <= cell.length() && GEOHASH.matcher(prefix).matches();
        return ofPoints(cell, possible ? Geohash.filter(cell.column(), prefix) : Filter.or());
    }

    private Filter ofPoints(ShapeFunction function, Filter filter) {
        int edge = ShapeFunction.Cell.GREATEST_LONGITUDE;
        Filter hasHash = Filter.and(
                Filter.isNull(part(function, GeometryVector.X_MAX)),
                Filter.between(part(function, GeometryVector.X), -edge, edge));
        return unknownUnless(hasHash, filter, function);
    }

    /** Returns the filter where a condition is true, and unknown elsewhere. */
    private Filter unknownUnless(Filter condition, Filter filter, ShapeFunction function) {
        Filter known = Filter.or(condition, unknown(function));
        return Filter.or(Filter.and(known, filter), Filter.not(known));
    }

    private Filter unknown(ShapeFunction function) {
        return Filter.equal(part(function, GeometryVector.X), null);
    }

    private String part(ShapeFunction function, int part) {
        Schema schema = call.operands().schema();
        return schema.field(schema.firstFieldOf(schema.positionOf(function.column())) + part)
                .name();
    }
}
