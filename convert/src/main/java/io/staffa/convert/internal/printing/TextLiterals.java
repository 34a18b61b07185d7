package io.staffa.convert.internal.printing;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.Field;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads text as a filter's literal for a kind of column. It is never rounded to the column's precision. */
public final class TextLiterals {
    private static final int MAX_NUMBER_LENGTH = 2_000;
    private static final int SHOWN_CHARACTERS = 80;
    private static final Pattern MOMENT =
            Pattern.compile("(?<date>[+-]?\\d+-\\d+-\\d+)(?:[ T](?<time>[\\d:.]+) ?(?<offset>Z|[+-][\\d:]+)?)?");

    private TextLiterals() {}

    /** Returns the value that the text stands for, written as the commands print it. */
    public static Object parse(String text, Field column) {
        try {
            return parse(text, column.type().kind());
        } catch (StaffaException e) {
            throw new StaffaException(
                    "Column \"" + column.name() + "\" is " + column.type() + ": " + e.getMessage(), e);
        }
    }

    /** Returns the instant of a timestamp, or of a date's start. Without an offset it is in UTC. */
    public static Instant instant(String text) {
        Object moment = parse(text, TypeKind.TIMESTAMPTZ);
        if (moment instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        return moment instanceof LocalDateTime time ? time.toInstant(ZoneOffset.UTC) : (Instant) moment;
    }

    public static Object parse(String text, TypeKind kind) {
        try {
            return switch (kind) {
                case STRING -> text;
                case BINARY -> HexFormat.of().parseHex(text.strip());
                case BOOLEAN -> truth(text.strip());
                case TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> number(text.strip());
                case FLOAT, DOUBLE -> floating(text.strip());
                case TIME -> LocalTime.parse(text.strip());
                case DATE, TIMESTAMP, TIMESTAMPTZ -> moment(text.strip());
                case ARRAY, MAP, STRUCT, GEOMETRY -> throw new IllegalArgumentException(text);
            };
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new StaffaException("'" + Messages.shorten(text, SHOWN_CHARACTERS) + "' is not " + expected(kind), e);
        }
    }

    private static BigDecimal number(String text) {
        if (text.length() > MAX_NUMBER_LENGTH) {
            throw new StaffaException("A number has at most " + MAX_NUMBER_LENGTH + " digits");
        }
        return new BigDecimal(text);
    }

    private static Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }

    private static Number floating(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> number(text);
        };
    }

    private static Object moment(String text) {
        Matcher parts = MOMENT.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(text);
        }
        LocalDate date = LocalDate.parse(parts.group("date"));
        if (parts.group("time") == null) {
            return date;
        }
        LocalDateTime time = date.atTime(LocalTime.parse(parts.group("time")));
        return parts.group("offset") == null ? time : time.toInstant(ZoneOffset.of(parts.group("offset")));
    }

    private static String expected(TypeKind kind) {
        return switch (kind) {
            case STRING -> "text";
            case BINARY -> "pairs of hexadecimal digits, such as 00ff";
            case BOOLEAN -> "true or false";
            case TINYINT, SMALLINT, INT, BIGINT, DECIMAL, FLOAT, DOUBLE -> "a number";
            case DATE -> "a date such as 2001-03-01";
            case TIME -> "a time such as 14:05:00";
            case TIMESTAMP, TIMESTAMPTZ -> "a timestamp such as 2001-03-01 14:05:00";
            case ARRAY, MAP, STRUCT, GEOMETRY -> "a value of type " + kind + ", which can only be tested with IS NULL";
        };
    }
}
