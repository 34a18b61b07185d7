package io.staffa.benchmarks.workload;

import static io.staffa.benchmarks.data.Column.DISCOUNT;
import static io.staffa.benchmarks.data.Column.EXTENDED_PRICE;
import static io.staffa.benchmarks.data.Column.LINE_NUMBER;
import static io.staffa.benchmarks.data.Column.LINE_STATUS;
import static io.staffa.benchmarks.data.Column.PART_KEY;
import static io.staffa.benchmarks.data.Column.QUANTITY;
import static io.staffa.benchmarks.data.Column.RETURN_FLAG;
import static io.staffa.benchmarks.data.Column.SHIP_DATE;
import static io.staffa.benchmarks.data.Column.SHIP_INSTRUCTIONS;
import static io.staffa.benchmarks.data.Column.SHIP_MODE;
import static io.staffa.benchmarks.data.Column.TAX;

import io.staffa.benchmarks.data.Column;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/** Constants and arithmetic that the Java contenders share, so that only their reading differs. */
public final class Queries {
    public static final List<Column> R1_COLUMNS = List.of(QUANTITY, EXTENDED_PRICE, DISCOUNT, TAX);
    public static final List<Column> TWO_COLUMNS = List.of(PART_KEY, EXTENDED_PRICE);
    public static final List<Column> Q6_COLUMNS = List.of(QUANTITY, EXTENDED_PRICE, DISCOUNT, SHIP_DATE);
    public static final List<Column> Q1_COLUMNS =
            List.of(QUANTITY, EXTENDED_PRICE, DISCOUNT, TAX, RETURN_FLAG, LINE_STATUS, SHIP_DATE);
    public static final List<Column> R3_COLUMNS =
            List.of(LINE_NUMBER, EXTENDED_PRICE, DISCOUNT, RETURN_FLAG, SHIP_INSTRUCTIONS, SHIP_MODE);
    /** R3's filter columns, those with the fewest distinct values first. */
    public static final List<Column> R3_ORDER =
            List.of(RETURN_FLAG, SHIP_INSTRUCTIONS, LINE_NUMBER, SHIP_MODE, DISCOUNT);

    public static final long Q6_FROM = LocalDate.of(1994, 1, 1).toEpochDay();
    public static final long Q6_UNTIL = LocalDate.of(1995, 1, 1).toEpochDay();
    public static final long Q6_LEAST_DISCOUNT = 5;
    public static final long Q6_GREATEST_DISCOUNT = 7;
    public static final long Q6_QUANTITY_BELOW = 2400;
    public static final long Q1_LAST_DAY = LocalDate.of(1998, 9, 2).toEpochDay();

    public static final byte[] R3_MODE = "AIR".getBytes(StandardCharsets.UTF_8);
    public static final byte[] R3_FLAG = "R".getBytes(StandardCharsets.UTF_8);
    public static final byte[] R3_INSTRUCT = "COLLECT COD".getBytes(StandardCharsets.UTF_8);
    public static final long R3_LINE = 3;
    public static final long R3_DISCOUNT = 5;

    private Queries() {}

    public static boolean q6Matches(long shipDate, long discount, long quantity) {
        return shipDate >= Q6_FROM
                && shipDate < Q6_UNTIL
                && discount >= Q6_LEAST_DISCOUNT
                && discount <= Q6_GREATEST_DISCOUNT
                && quantity < Q6_QUANTITY_BELOW;
    }

    public static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    /** Adds in four chains, as with one each addition would wait for the last, and hide the cost of reading. */
    public static long sum(long[] values, int count) {
        long first = 0;
        long second = 0;
        long third = 0;
        long fourth = 0;
        int i = 0;
        for (; i < count - 3; i += 4) {
            first += values[i];
            second += values[i + 1];
            third += values[i + 2];
            fourth += values[i + 3];
        }
        for (; i < count; i++) {
            first += values[i];
        }
        return first + second + third + fourth;
    }

    public static boolean equal(byte[] expected, byte[] bytes, int start, int length) {
        return Arrays.equals(expected, 0, expected.length, bytes, start, start + length);
    }
}
