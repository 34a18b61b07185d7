package io.staffa.format.internal.order;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.DeclarationParser;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A kind of order and its columns, as in {@code kd(p)}. */
public record SpatialOrder(Kind kind, List<String> columns) {
    /** The key under which a file's metadata names its order. */
    public static final String METADATA_KEY = "staffa.order";

    private static final Pattern CALL = Pattern.compile("\\s*(\\w+)\\s*\\((.*)\\)\\s*", Pattern.DOTALL);

    /** The first two cut space into tiles, and the others follow a curve through it. */
    public enum Kind {
        KD,
        STR,
        HILBERT,
        ZORDER;

        public boolean isCurve() {
            return this == HILBERT || this == ZORDER;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Returns null if the text is no call, as a list of columns is not. */
    public static @Nullable SpatialOrder parse(String text) {
        Matcher call = CALL.matcher(text);
        if (!call.matches()) {
            return null;
        }
        for (Kind kind : Kind.values()) {
            if (kind.name().equalsIgnoreCase(call.group(1))) {
                DeclarationParser parser = new DeclarationParser(call.group(2), "columns of " + kind);
                return new SpatialOrder(kind, parser.list(parser::column));
            }
        }
        throw new StaffaException("Cannot read the sort key '" + text + "': expected columns, or one of "
                + Arrays.toString(Kind.values()) + " and its columns, as in kd(p)");
    }

    public Axes axes(Schema schema) {
        return Axes.of(schema, columns, toString());
    }

    /** Returns this with its columns checked, and spelled as in a schema. */
    public SpatialOrder boundTo(Schema schema) {
        return new SpatialOrder(kind, axes(schema).names(schema));
    }

    @Override
    public String toString() {
        return columns.stream().map(DeclarationParser::quote).collect(Collectors.joining(", ", kind + "(", ")"));
    }
}
