package io.staffa.convert.internal.importing.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.importing.text.GeometryText;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateXYZM;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** Reads a GeoJSON geometry, or a string of WKT or WKB, as a GEOMETRY. */
final class GeometryReader extends ValueReader {
    private static final GeometryFactory FACTORY = new GeometryFactory();

    /** One array within "coordinates". It holds numbers, or arrays, or nothing. */
    private record Nest(@Nullable Coordinate position, List<Nest> parts) {
        Coordinate asPosition() {
            check(position != null, "its coordinates are nested otherwise than its type needs");
            return Objects.requireNonNull(position);
        }

        <T> T[] map(Function<Nest, T> part, IntFunction<T[]> array) {
            check(position == null, "its coordinates are nested otherwise than its type needs");
            return parts.stream().map(part).toArray(array);
        }

        Point asPoint() {
            return position == null && parts.isEmpty() ? FACTORY.createPoint() : FACTORY.createPoint(asPosition());
        }

        LineString asLine() {
            return FACTORY.createLineString(map(Nest::asPosition, Coordinate[]::new));
        }

        LinearRing asRing() {
            return FACTORY.createLinearRing(map(Nest::asPosition, Coordinate[]::new));
        }

        Polygon asPolygon() {
            LinearRing[] rings = map(Nest::asRing, LinearRing[]::new);
            return rings.length == 0
                    ? FACTORY.createPolygon()
                    : FACTORY.createPolygon(rings[0], Arrays.copyOfRange(rings, 1, rings.length));
        }
    }

    GeometryReader(Field field) {
        super(field);
    }

    @Override
    void readPresent(JsonTokens json, ColumnVector vector) throws IOException {
        if (json.current() == JsonToken.VALUE_STRING) {
            GeometryText.append(json.text().toString(), field, (GeometryVector) vector);
        } else {
            vector.append(shape(json));
        }
    }

    /** Members come in any order, so the shape is built once all are known. */
    private Geometry shape(JsonTokens json) throws IOException {
        require(JsonToken.START_OBJECT, json);
        String type = "";
        Nest coordinates = null;
        List<Geometry> members = null;
        while (json.next() != JsonToken.END_OBJECT) {
            String key = json.key();
            json.next();
            switch (key) {
                case "type" -> type = json.text().toString();
                case "coordinates" -> coordinates = nest(json);
                case "geometries" -> members = members(json);
                default -> json.skipValue();
            }
        }
        if (type.equals("GeometryCollection")) {
            check(members != null, "it has no \"geometries\"");
            return FACTORY.createGeometryCollection(
                    Objects.requireNonNull(members).toArray(Geometry[]::new));
        }
        check(coordinates != null, "it has no \"coordinates\"");
        return build(type, Objects.requireNonNull(coordinates));
    }

    private List<Geometry> members(JsonTokens json) throws IOException {
        require(JsonToken.START_ARRAY, json);
        List<Geometry> members = new ArrayList<>();
        while (json.next() != JsonToken.END_ARRAY) {
            members.add(shape(json));
        }
        return members;
    }

    private static Geometry build(String type, Nest coordinates) {
        try {
            return switch (type) {
                case "Point" -> coordinates.asPoint();
                case "LineString" -> coordinates.asLine();
                case "Polygon" -> coordinates.asPolygon();
                case "MultiPoint" -> FACTORY.createMultiPoint(coordinates.map(Nest::asPoint, Point[]::new));
                case "MultiLineString" ->
                    FACTORY.createMultiLineString(coordinates.map(Nest::asLine, LineString[]::new));
                case "MultiPolygon" -> FACTORY.createMultiPolygon(coordinates.map(Nest::asPolygon, Polygon[]::new));
                default -> throw invalid("its type is " + Messages.show(type));
            };
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    private static Nest nest(JsonTokens json) throws IOException {
        check(json.current() == JsonToken.START_ARRAY, "its coordinates must be arrays of numbers");
        if (json.next().isNumeric()) {
            return new Nest(position(json), List.of());
        }
        List<Nest> parts = new ArrayList<>();
        for (; json.current() != JsonToken.END_ARRAY; json.next()) {
            parts.add(nest(json));
        }
        return new Nest(null, parts);
    }

    private static Coordinate position(JsonTokens json) throws IOException {
        double[] numbers = {Double.NaN, Double.NaN, Double.NaN, Double.NaN};
        int count = 0;
        for (; json.current() != JsonToken.END_ARRAY; json.next()) {
            check(json.current().isNumeric() && count < numbers.length, "a position must be two to four numbers");
            String text = json.text().toString();
            numbers[count] = NumberInput.parseDouble(text, true);
            if (!Double.isFinite(numbers[count++])) {
                throw invalid("the coordinate " + Messages.show(text) + " is not a finite number");
            }
        }
        check(count >= 2, "a position must be two to four numbers");
        return new CoordinateXYZM(numbers[0], numbers[1], numbers[2], numbers[3]);
    }

    private static void check(boolean right, String fault) {
        if (!right) {
            throw invalid(fault);
        }
    }

    private static StaffaException invalid(String fault) {
        return new StaffaException("the shape is not valid GeoJSON: " + fault);
    }
}
