package io.staffa.convert.internal.importing.columnar;

import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import org.jspecify.annotations.Nullable;

/** What stored values stand for, where Staffa has no such type. Bare, they would mislead, so they must be declared. */
public record Meaning(String what, TypeKind declarable, String remedy, int fractionDigits) {
    public static final Meaning MONTHS = new Meaning("year-month intervals", TypeKind.INT, "INT to count months", 0);
    public static final Meaning INTERVAL =
            new Meaning("intervals", TypeKind.STRING, "STRING for text such as P1M2DT3.5S", 0);
    public static final Meaning PERIOD =
            new Meaning("pandas periods", TypeKind.BIGINT, "BIGINT to count periods since 1970", 0);
    public static final Meaning VARIANT =
            new Meaning("VARIANT values", TypeKind.STRUCT, "as the STRUCT that holds their encoded bytes", 0);

    private static final int LONG_DIGITS = 19;

    /** A count of 10^-digits seconds. It is read as seconds, so that files in different units agree. */
    public static Meaning duration(int digits) {
        return new Meaning("durations", TypeKind.DECIMAL, "DECIMAL(28,9) to count seconds", digits);
    }

    /** Returns the meaning of a Spark type, given its name, if it needs one. */
    public static @Nullable Meaning ofSparkType(String name) {
        if (name.startsWith("interval ")) {
            return name.contains("year") || name.contains("month") ? MONTHS : duration(6);
        }
        return name.equals("variant") ? VARIANT : null;
    }

    public boolean isDuration() {
        return declarable == TypeKind.DECIMAL;
    }

    /** Returns the type whose unscaled values are a duration's counts. */
    public DataType seconds() {
        return DataType.decimal(LONG_DIGITS, fractionDigits);
    }

    public void requireDeclared(@Nullable DataType declared) {
        if (declared == null || declared.kind() != declarable) {
            throw new StaffaException("Staffa has no type for its " + what + ". Save the file with the column cast to"
                    + " another type or left out, or with Importer.schema declare them " + remedy);
        }
    }
}
