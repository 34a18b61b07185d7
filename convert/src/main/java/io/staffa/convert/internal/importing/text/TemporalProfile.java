package io.staffa.convert.internal.importing.text;

import static io.staffa.convert.internal.importing.text.DateScanner.NO_DAY;
import static io.staffa.convert.internal.importing.text.TemporalScanner.NANO_DIGITS;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a column's values need of a type, if they are dates or times, and which way round its dates are. */
final class TemporalProfile {
    private static final int MILLI_DIGITS = 3;
    private static final int MICRO_DIGITS = 6;

    /** Whether every value so far is a date or time. */
    boolean possible = true;

    private boolean dayFirst = true;
    private boolean monthFirst = true;
    private @Nullable Example openOrder;
    private @Nullable Example openCentury;
    private boolean withDate;
    private boolean withoutDate;
    private boolean withOffset;
    private boolean withoutOffset;
    private boolean withTime;
    private boolean onlyShortTimes = true;
    private boolean needNanos;
    private boolean fitNanos = true;
    private boolean fitMicros = true;
    private boolean fitMillis = true;
    private boolean fitDate = true;

    /** Adds a value, unless its day and month are in the opposite order to the others'. */
    boolean add(TemporalScanner value, Cell cell, Place place) {
        DateScanner date = value.date;
        boolean readsDayFirst = dayFirst && date.dayFirst != NO_DAY;
        boolean readsMonthFirst = monthFirst && date.monthFirst != NO_DAY;
        if (!readsDayFirst && !readsMonthFirst) {
            return false;
        }
        dayFirst = readsDayFirst;
        monthFirst = readsMonthFirst;
        if (openOrder == null && date.dayFirst != date.monthFirst) {
            openOrder = Example.of(cell, place);
        }
        if (openCentury == null && date.lacksCentury) {
            openCentury = Example.of(cell, place);
        }
        withDate |= value.hasDate;
        withoutDate |= !value.hasDate;
        withOffset |= value.hasOffset;
        withoutOffset |= !value.hasOffset;
        withTime |= value.hasTime;
        onlyShortTimes &= value.isShortTime;
        needNanos |= value.nanos % 1000 != 0;
        long day = dayFirst ? date.dayFirst : date.monthFirst;
        fitMillis &= value.nanos % 1_000_000 == 0;
        if (!value.fitsLong(day, NANO_DIGITS)) {
            fitNanos = false;
            fitMicros &= value.fitsLong(day, MICRO_DIGITS);
            fitMillis &= value.fitsLong(day, MILLI_DIGITS);
            fitDate &= day == (int) day;
        }
        return true;
    }

    /** Returns the type that keeps every value, if there is one. */
    @Nullable
    DataType type() {
        if (withDate == withoutDate || withOffset == withoutOffset || (needNanos && !fitNanos)) {
            return null;
        }
        int digits = needNanos ? NANO_DIGITS : MICRO_DIGITS;
        if (!withDate) {
            return onlyShortTimes ? null : DataType.time(digits);
        }
        if (!withTime) {
            return fitDate ? DataType.DATE : null;
        }
        if (!fitMicros) {
            if (!fitMillis) {
                return null;
            }
            digits = MILLI_DIGITS;
        }
        return withOffset ? DataType.timestampTz(digits) : DataType.timestamp(digits);
    }

    /** Returns the order that the values show, and refuses to guess one. */
    DateOrder order(String column) {
        if (openCentury != null) {
            throw ambiguous(openCentury, column, "has a year of two digits");
        }
        if (dayFirst && monthFirst && openOrder != null) {
            throw ambiguous(openOrder, column, "could have the day or the month first");
        }
        return dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    private StaffaException ambiguous(Example example, String column, String doubt) {
        String choices = DatePattern.fitting(example.value(), dayFirst, monthFirst).stream()
                .map(pattern -> pattern.matches("[\\w/.-]+") ? pattern : "'" + pattern + "'")
                .collect(Collectors.joining(" or "));
        return new StaffaException(example.describe(column) + " " + doubt + ". Give Importer.dateFormat " + choices
                + ", or keep the text with " + Messages.schemaOption(column, DataType.STRING));
    }
}
