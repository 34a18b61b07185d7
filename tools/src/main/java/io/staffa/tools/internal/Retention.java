package io.staffa.tools.internal;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads and writes how long a table keeps its old versions, as in {@code 7d}. */
public final class Retention implements ITypeConverter<Duration> {
    private static final Pattern PERIOD = Pattern.compile("([0-9]{1,6})([a-z])");
    private static final List<Map.Entry<String, Duration>> UNITS = List.of(
            Map.entry("d", Duration.ofDays(1)),
            Map.entry("h", Duration.ofHours(1)),
            Map.entry("m", Duration.ofMinutes(1)),
            Map.entry("s", Duration.ofSeconds(1)));

    @Override
    public Duration convert(String text) {
        Matcher period = PERIOD.matcher(text);
        return UNITS.stream()
                .filter(unit -> period.matches() && unit.getKey().equals(period.group(2)))
                .map(unit -> unit.getValue().multipliedBy(Long.parseLong(period.group(1))))
                .findFirst()
                .orElseThrow(() -> new TypeConversionException(
                        "give up to six digits and a unit, as in 0s, 30m, 24h or 7d, not " + text));
    }

    /** Returns a time in the largest unit that gives it exactly. */
    public static String text(Duration time) {
        return time.isZero()
                ? "0s"
                : UNITS.stream()
                        .filter(unit -> time.toMillis() % unit.getValue().toMillis() == 0)
                        .map(unit -> time.dividedBy(unit.getValue()) + unit.getKey())
                        .findFirst()
                        .orElse(time.toMillis() + "ms");
    }
}
