package io.staffa.tools.internal.sql;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.StaffaException;

/** The refusal of SQL that has no translation. */
final class Unsupported {
    static final String REMEDY = "Staffa runs SELECT columns or count, sum, min, max, avg, quantile_disc FROM 'path'"
            + " [WHERE ...] [GROUP BY ... | GROUP BY ROLLUP (...)] [ORDER BY ...] [LIMIT n]. For more SQL, use Spark or Hive";

    private static final int SHOWN_CHARACTERS = 80;

    private Unsupported() {}

    static StaffaException sql(String what) {
        return new StaffaException(shorten(what) + " is not supported. " + REMEDY);
    }

    static String shorten(String text) {
        return Messages.shorten(text, SHOWN_CHARACTERS);
    }
}
