package io.staffa.tools.internal.importing.text;

import static io.staffa.tools.internal.importing.text.DateScanner.NO_DAY;
import static io.staffa.tools.internal.importing.text.TemporalScanner.NANO_DIGITS;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.Messages;
import org.jspecify.annotations.Nullable;

/** What a column's values need of a type, if they are dates or times, and which way round its dates are. */
final class TemporalProfile {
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
        fitNanos = fitNanos && value.fitsLong(dayFirst ? date.dayFirst : date.monthFirst, NANO_DIGITS);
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
            return DataType.DATE;
        }
        return withOffset ? DataType.timestampTz(digits) : DataType.timestamp(digits);
    }

    /** Returns the order that the values show, and refuses to guess one. */
    DateOrder order(String column) {
        if (openCentury != null) {
            throw ambiguous(openCentury, column, "has a year of two digits", "dd/MM/yy or MM/dd/yy");
        }
        if (dayFirst && monthFirst && openOrder != null) {
            String choices =
                    "dd/MM/yyyy or MM/dd/yyyy".replace('/', openOrder.value().contains("/") ? '/' : '-');
            throw ambiguous(openOrder, column, "could have the day or the month first", choices);
        }
        return dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    private static StaffaException ambiguous(Example example, String column, String doubt, String choices) {
        return new StaffaException(example.describe(column) + " " + doubt + ". Give a --date-format such as " + choices
                + ", or keep the text with " + Messages.schemaOption(column, DataType.STRING));
    }
}
