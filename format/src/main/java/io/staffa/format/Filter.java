package io.staffa.format;

import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Points;
import io.staffa.format.internal.spatial.Region;
import io.staffa.format.internal.wire.FilterCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/**
 * A condition on rows, under SQL's three-valued logic: a row is kept only where it is true.
 *
 * <p>A literal is null, which is NULL, or of a class that suits the column: any {@link Number} for numeric columns,
 * and any of {@code LocalDate}, {@code LocalDateTime}, {@code Instant} and {@code OffsetDateTime} for dates and
 * timestamps, in UTC where they mix. It is compared by its exact value; against a float column it is that type's
 * nearest float. Against an integer or decimal column, a float with a fraction is the digits that it prints as, so
 * {@code 0.1} is one tenth. NaN equals NaN and is greatest, and -0.0 equals 0.0.
 *
 * <p>A struct field is named as in {@link Schema}. An array, map or struct itself can only be tested for NULL.
 */
public sealed interface Filter {
    /** How two values are compared. */
    enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        /** Equality that is never unknown, and under which NULL equals NULL. */
        NOT_DISTINCT;

        /** Returns the operator that says the same with its two sides swapped. */
        public Operator mirrored() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
            };
        }
    }

    /** A column compared with a literal. */
    record Comparison(
            String column, Operator operator, @Nullable Object literal) implements Filter {}

    /**
     * Two columns of one row compared. Both are numeric, both are dates or timestamps, or both are of one kind.
     * Numbers compare exactly, except that a decimal beside a float column counts as that type's nearest float.
     */
    record ColumnComparison(String left, Operator operator, String right) implements Filter {}

    /** A column equal to one of some literals. */
    record In(String column, List<@Nullable Object> literals) implements Filter {}

    /** A STRING column that matches a pattern; see {@link Filter#like}. */
    record Like(String column, String pattern) implements Filter {}

    /** How a row's shape stands to a filter's. All but the last are planar. */
    enum Relation {
        INTERSECTS,
        /** The row's shape contains the filter's. */
        CONTAINS,
        /** The row's shape lies within the filter's. */
        WITHIN,
        /** They are no further apart than a distance, in the coordinates' units. */
        WITHIN_DISTANCE,
        /** The row's shape is no further from the filter's point than so many metres, on the sphere. */
        WITHIN_METRES
    }

    /** A GEOMETRY column's relation to a shape. It is false for an empty shape, whose distance in metres is unknown. */
    record Spatial(String column, Relation relation, Geometry shape, double distance) implements Filter {
        /**
         * Prepares the filter for shapes that no scan holds, such as an engine's own rows.
         *
         * @throws StaffaException if a scan of a column of that type would refuse the filter
         */
        public ShapeTest testOf(DataType type) {
            var unused = Binder.bind(this, Schema.of(Field.of(column, type)));
            Region region = Region.of(this);
            return (shapes, row) -> shapes.hasShape(row) && region.matches(shapes, row);
        }
    }

    /** A spatial filter that is ready to test many shapes. Thread-safe. */
    interface ShapeTest {
        /** Returns whether the filter is true for a row. */
        boolean matches(GeometryVector shapes, int row);
    }

    /** True where all the terms are, and so always true without any. */
    record And(List<Filter> terms) implements Filter {}

    /** True where any term is, and so always false without any. */
    record Or(List<Filter> terms) implements Filter {}

    /** True where the term is false. */
    record Not(Filter term) implements Filter {}

    /**
     * Returns this as text that is safe in any configuration, for {@link #decode} to read in another process that has
     * the same version of Staffa.
     *
     * @throws StaffaException if a literal is of a class that no column holds
     */
    default String encode() {
        return FilterCodec.encode(this);
    }

    /**
     * Reads what {@link #encode} wrote.
     *
     * @throws StaffaException if the text is anything else
     */
    static Filter decode(String text) {
        return FilterCodec.decode(text);
    }

    /**
     * Returns the columns and struct fields that a scan must test for this filter.
     *
     * @throws StaffaException if it names an unknown column, or a literal does not suit its column
     */
    default List<Field> columnsIn(Schema schema) {
        return Binder.bind(this, schema).condition().columns().stream()
                .map(schema::field)
                .toList();
    }

    /** Returns whether this is a lookup by a column: whether it allows only values there that can be listed one by one. */
    default boolean isLookupBy(String column, Schema schema) {
        return Points.allowedBy(Binder.bind(this, schema).condition(), schema, schema.positionOf(column)) != null;
    }

    /** Returns the filter that keeps every row. */
    static Filter all() {
        return new And(List.of());
    }

    /** Returns {@code column = literal}. */
    static Filter equal(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.EQUAL, literal);
    }

    /** Returns {@code column <> literal}. */
    static Filter notEqual(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.NOT_EQUAL, literal);
    }

    /** Returns {@code column < literal}. */
    static Filter less(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.LESS, literal);
    }

    /** Returns {@code column <= literal}. */
    static Filter lessOrEqual(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.LESS_OR_EQUAL, literal);
    }

    /** Returns {@code column > literal}. */
    static Filter greater(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.GREATER, literal);
    }

    /** Returns {@code column >= literal}. */
    static Filter greaterOrEqual(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.GREATER_OR_EQUAL, literal);
    }

    /** Returns {@code column BETWEEN low AND high}, which includes both ends. */
    static Filter between(String column, @Nullable Object low, @Nullable Object high) {
        return and(greaterOrEqual(column, low), lessOrEqual(column, high));
    }

    /** Returns {@code column IS NOT DISTINCT FROM literal}. */
    static Filter notDistinctFrom(String column, @Nullable Object literal) {
        return new Comparison(column, Operator.NOT_DISTINCT, literal);
    }

    /** Returns {@code column IS NULL}. */
    static Filter isNull(String column) {
        return notDistinctFrom(column, null);
    }

    /** Returns {@code column IS NOT NULL}. */
    static Filter isNotNull(String column) {
        return not(isNull(column));
    }

    /** Returns {@code column IN (literals)}. */
    static Filter in(String column, @Nullable Object... literals) {
        return in(column, Arrays.asList(literals));
    }

    /** Returns {@code column IN (literals)}. */
    static Filter in(String column, Collection<? extends @Nullable Object> literals) {
        return new In(column, Collections.unmodifiableList(new ArrayList<>(literals)));
    }

    /**
     * Returns {@code column LIKE pattern ESCAPE '\'}: {@code %} stands for any text, {@code _} for one code point,
     * and a backslash makes the next character stand for itself.
     */
    static Filter like(String column, String pattern) {
        return new Like(column, pattern);
    }

    /** Returns {@code ST_Intersects(column, shape)}. */
    static Filter intersects(String column, Geometry shape) {
        return new Spatial(column, Relation.INTERSECTS, shape, 0);
    }

    /** Returns the filter of shapes that touch a box, as {@link Geometries#box} takes it. */
    static Filter inBox(String column, double west, double south, double east, double north) {
        return intersects(column, Geometries.box(west, south, east, north));
    }

    /** Returns {@code ST_Contains(column, shape)}. */
    static Filter contains(String column, Geometry shape) {
        return new Spatial(column, Relation.CONTAINS, shape, 0);
    }

    /** Returns {@code ST_Within(column, shape)}. */
    static Filter within(String column, Geometry shape) {
        return new Spatial(column, Relation.WITHIN, shape, 0);
    }

    /** Returns {@code ST_DWithin(column, shape, distance)}, which is planar. */
    static Filter withinDistance(String column, Geometry shape, double distance) {
        return new Spatial(column, Relation.WITHIN_DISTANCE, shape, distance);
    }

    /** Returns {@code ST_DistanceSphere(column, ST_Point(longitude, latitude)) <= metres}. */
    static Filter withinMetres(String column, double longitude, double latitude, double metres) {
        return new Spatial(column, Relation.WITHIN_METRES, Geometries.point(longitude, latitude), metres);
    }

    /** Returns the conjunction of the terms. */
    static Filter and(Filter... terms) {
        return new And(List.of(terms));
    }

    /** Returns the disjunction of the terms. */
    static Filter or(Filter... terms) {
        return new Or(List.of(terms));
    }

    /** Returns the negation of a term. Where that is unknown, so is this. */
    static Filter not(Filter term) {
        return new Not(term);
    }
}
