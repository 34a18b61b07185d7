package io.staffa.convert.internal.importing.columnar;

import io.staffa.format.StaffaException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** How a file counts its days. A date keeps the year, month and day that the writer was given. */
public enum DayCount {
    GREGORIAN,
    JULIAN_BEFORE_1582;

    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long SECONDS_PER_DAY = 86_400;

    /** Returns the proleptic Gregorian days since 1970. */
    public long days(long stored) {
        if (this == GREGORIAN || stored >= FIRST_GREGORIAN_DAY) {
            return stored;
        }
        Calendar julian = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        julian.setTimeInMillis(Math.multiplyExact(stored, SECONDS_PER_DAY * 1000));
        int year = julian.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - julian.get(Calendar.YEAR)
                : julian.get(Calendar.YEAR);
        try {
            return LocalDate.of(year, julian.get(Calendar.MONTH) + 1, julian.get(Calendar.DAY_OF_MONTH))
                    .toEpochDay();
        } catch (DateTimeException e) {
            throw new StaffaException("29 February " + year + " is a day of the Julian calendar only", e);
        }
    }

    /** Does the same for the seconds since 1970 on a clock. */
    public long seconds(long stored) {
        return days(Math.floorDiv(stored, SECONDS_PER_DAY)) * SECONDS_PER_DAY + Math.floorMod(stored, SECONDS_PER_DAY);
    }
}
