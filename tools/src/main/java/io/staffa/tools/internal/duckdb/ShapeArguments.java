package io.staffa.tools.internal.duckdb;

import io.staffa.arrow.internal.GeoArrow;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The shapes that DuckDB passes to Staffa's functions, which can only be text: a coordinate system, a space and WKB in hex. A large
 * constant is kept here and passed by number, as it would otherwise be copied for every row. Thread-safe.
 */
final class ShapeArguments {
    private static final int LEAST_KEPT_CHARACTERS = 512;
    private static final int MOST_KEPT = 256;
    private static final String NUMBERED = "#";

    /** Stands for a shape that a query spells out with no SRID, which suits any column. */
    static final DataType ANY_SYSTEM = DataType.geometry("any");

    private final List<String> kept = new CopyOnWriteArrayList<>();
    private final Map<String, DataType> types = new ConcurrentHashMap<>();

    /** DuckDB works a constant out once, as a batch of one row. */
    String of(String system, String hex, boolean mayBeConstant) {
        String text = system + " " + hex;
        return mayBeConstant && text.length() >= LEAST_KEPT_CHARACTERS ? keep(text) : text;
    }

    private synchronized String keep(String text) {
        if (kept.size() == MOST_KEPT) {
            return text;
        }
        kept.add(text);
        return NUMBERED + (kept.size() - 1);
    }

    /** Returns a vector whose one row is an argument's shape. */
    GeometryVector read(String argument) {
        String text = argument.startsWith(NUMBERED) ? kept.get(Integer.parseInt(argument.substring(1))) : argument;
        int space = text.lastIndexOf(' ');
        GeometryVector shape = new GeometryVector(typeOf(text.substring(0, space)));
        byte[] wkb = HexFormat.of().parseHex(text, space + 1, text.length());
        shape.appendWkb(wkb, 0, wkb.length);
        return shape;
    }

    private DataType typeOf(String system) {
        return system.isEmpty()
                ? ANY_SYSTEM
                : types.computeIfAbsent(system, given -> DataType.geometry(GeoArrow.system(given)));
    }
}
