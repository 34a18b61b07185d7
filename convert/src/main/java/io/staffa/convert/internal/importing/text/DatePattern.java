package io.staffa.convert.internal.importing.text;

import io.staffa.format.StaffaException;
import java.text.Format;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of {@code Importer.dateFormat}: a pattern of {@link DateTimeFormatter} or of strftime. */
public final class DatePattern {
    private static final int FIRST_TWO_DIGIT_YEAR = 1969;
    private static final Map<String, String> STRFTIME = Map.ofEntries(
            Map.entry("%Y", "yyyy"),
            Map.entry("%y", "yy"),
            Map.entry("%m", "MM"),
            Map.entry("%b", "MMM"),
            Map.entry("%B", "MMMM"),
            Map.entry("%d", "dd"),
            Map.entry("%H", "HH"),
            Map.entry("%I", "hh"),
            Map.entry("%M", "mm"),
            Map.entry("%S", "ss"),
            Map.entry("%f", "SSSSSS"),
            Map.entry("%p", "a"),
            Map.entry("%z", "XX"));

    /** A date with its year last: two numbers or names, each with what follows it, and the year. */
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d+|\\p{Alpha}+)(\\W+)(\\d+|\\p{Alpha}+)(\\W+)(\\d+)");

    private final Format format;

    private DatePattern(Format format) {
        this.format = format;
    }

    /** Reads a pattern, which must give a year, a month and a day. */
    public static DatePattern parse(String text) {
        try {
            DateTimeFormatter formatter = formatter(text);
            DatePattern pattern = new DatePattern(formatter.toFormat());
            LocalDate date = LocalDate.of(2001, 11, 23);
            String sample = formatter.format(date.atTime(14, 5).atZone(ZoneOffset.UTC));
            TemporalAccessor read = pattern.read(sample, new ParsePosition(0));
            if (read == null || !date.equals(read.query(TemporalQueries.localDate()))) {
                throw new IllegalArgumentException("it needs a year (yyyy), a month (MM) and a day (dd)");
            }
            return pattern;
        } catch (IllegalArgumentException e) {
            throw new StaffaException("'" + text + "' is not a date format such as dd/MM/yyyy: " + e.getMessage(), e);
        }
    }

    /** Returns the patterns that read a date which ends in its year, in the orders that are possible. */
    static List<String> fitting(String date, boolean dayFirst, boolean monthFirst) {
        Matcher parts = YEAR_LAST.matcher(date);
        if (!parts.lookingAt()) {
            throw new IllegalArgumentException(date);
        }
        String shape = "%s" + parts.group(2) + "%s" + parts.group(4)
                + "y".repeat(parts.group(5).length());
        if (!Cell.isDigit(date.charAt(0))) {
            return List.of(shape.formatted("MMM", "dd"));
        }
        if (!Cell.isDigit(parts.group(3).charAt(0))) {
            return List.of(shape.formatted("dd", "MMM"));
        }
        List<String> both = List.of(shape.formatted("dd", "MM"), shape.formatted("MM", "dd"));
        return both.subList(dayFirst ? 0 : 1, monthFirst ? 2 : 1);
    }

    /** Reads the start of the text, or returns null if that does not match. */
    @Nullable
    TemporalAccessor read(String text, ParsePosition position) {
        return (TemporalAccessor) format.parseObject(text, position);
    }

    private static DateTimeFormatter formatter(String text) {
        // As letters of a Java pattern, Y and D count weeks and days of the year, which is never what is meant.
        String pattern = text.replace("YY", "yy").replace("DD", "dd").replace("T%", "'T'%");
        for (Map.Entry<String, String> code : STRFTIME.entrySet()) {
            pattern = pattern.replace(code.getKey(), code.getValue());
        }
        // A field that stands alone may lack its leading zero.
        pattern = pattern.replaceAll("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])", "$1");
        // May does not show whether a column's months are short, so either spelling takes Sep, Sept and September.
        pattern = pattern.replaceAll("(?<!M)M{3,4}(?!M)", "[MMMM][MMM['t']]");
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        String[] parts = pattern.split("(?<!y)yy(?!y)", -1);
        builder.appendPattern(parts[0]);
        for (int i = 1; i < parts.length; i++) {
            builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR)
                    .appendPattern(parts[i]);
        }
        return builder.parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
