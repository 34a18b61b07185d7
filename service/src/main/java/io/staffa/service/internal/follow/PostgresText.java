package io.staffa.service.internal.follow;

import static java.util.Objects.requireNonNull;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's text for the values of a schema's columns. */
final class PostgresText {
    private static final int MOST_SHOWN = 40;
    private static final String UTC = "+00";

    private final Schema schema;
    private final List<Function<String, ?>> parsers;

    PostgresText(Schema schema, SourceTable source) {
        this.schema = schema;
        this.parsers = schema.fields().stream()
                .<Function<String, ?>>map(
                        field -> field.type().kind() == TypeKind.GEOMETRY && source.isGeography(field.name())
                                ? geography(field)
                                : parser(field.type()))
                .toList();
    }

    @Nullable
    Object parse(int column, @Nullable String text) {
        try {
            return text == null ? null : parsers.get(column).apply(text);
        } catch (NumberFormatException | DateTimeException e) {
            String shown = requireNonNull(text).substring(0, Math.min(text.length(), MOST_SHOWN));
            throw new UnfitValue(schema.field(column), new IllegalArgumentException(shown, e));
        } catch (IllegalArgumentException e) {
            throw new UnfitValue(schema.field(column), e);
        }
    }

    /** A geography's edges follow great circles. Taken as straight, those of a fence round Fiji would go round the world. */
    private static Function<String, ?> geography(Field column) {
        return Ewkb.parser(column.type()).andThen(shape -> {
            if (!Ewkb.isPoints(shape)) {
                throw new UnfitValue(
                        column,
                        new IllegalArgumentException(
                                "a geography other than a point or multipoint, whose edges are not straight"),
                        "Keep such shapes in a geometry column, cut at the 180th meridian");
            }
            return shape;
        });
    }

    private static Function<String, ?> parser(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> "t"::equals;
            case SMALLINT -> Short::valueOf;
            case INT -> Integer::valueOf;
            case BIGINT -> Long::valueOf;
            case FLOAT -> Float::valueOf;
            case DOUBLE -> Double::valueOf;
            case DECIMAL -> BigDecimal::new;
            case BINARY -> text -> HexFormat.of().parseHex(text, "\\x".length(), text.length());
            case DATE -> PostgresText::date;
            case TIME -> LocalTime::parse;
            case TIMESTAMP -> PostgresText::timestamp;
            case TIMESTAMPTZ -> text -> timestamp(text.replace(UTC, "")).toInstant(ZoneOffset.UTC);
            case GEOMETRY -> Ewkb.parser(type);
            case ARRAY -> {
                Function<String, ?> element = parser(type.elementType());
                yield text -> array(text, element);
            }
            default -> text -> text;
        };
    }

    /** PostgreSQL has no year 0, so its 1 BC is that year. */
    private static LocalDate date(String text) {
        int yearEnd = text.indexOf('-');
        int year = Integer.parseInt(text.substring(0, Math.max(0, yearEnd)));
        return LocalDate.of(
                text.endsWith(" BC") ? 1 - year : year,
                Integer.parseInt(text, yearEnd + 1, yearEnd + 3, 10),
                Integer.parseInt(text, yearEnd + 4, yearEnd + 6, 10));
    }

    private static LocalDateTime timestamp(String text) {
        return date(text)
                .atTime(LocalTime.parse(text.substring(text.indexOf(' ') + 1).replace(" BC", "")));
    }

    private static List<@Nullable Object> array(String text, Function<String, ?> element) {
        if (text.startsWith("[") || text.startsWith("{{")) {
            throw new IllegalArgumentException("an array of several dimensions, or one that does not start at 1");
        }
        List<@Nullable Object> elements = new ArrayList<>();
        for (int at = 1; at < text.length() - 1; at++) {
            boolean isQuoted = text.charAt(at) == '"';
            StringBuilder value = new StringBuilder();
            if (isQuoted) {
                for (at++; text.charAt(at) != '"'; at++) {
                    at += text.charAt(at) == '\\' ? 1 : 0;
                    value.append(text.charAt(at));
                }
                at++;
            } else {
                for (; at < text.length() - 1 && text.charAt(at) != ','; at++) {
                    value.append(text.charAt(at));
                }
            }
            elements.add(!isQuoted && "NULL".contentEquals(value) ? null : element.apply(value.toString()));
        }
        return elements;
    }
}
