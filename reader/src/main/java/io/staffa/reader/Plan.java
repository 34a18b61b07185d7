package io.staffa.reader;

/** Whether a query uses optional indexes. The sort key and min/max bounds are used under every plan. */
public enum Plan {
    /** Uses an index where that is estimated to be cheaper than scanning. */
    AUTO,
    /** Uses every index that applies. */
    INDEX,
    /** Uses none. */
    SCAN
}
