package io.staffa.convert.internal.importing.text;

/** How a column reads a date such as 03/04/2020. */
enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    /** Only dates that read the same both ways are taken. */
    UNKNOWN
}
