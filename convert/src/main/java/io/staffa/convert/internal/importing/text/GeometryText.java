package io.staffa.convert.internal.importing.text;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Geometries;
import io.staffa.format.GeometryVector;
import io.staffa.format.StaffaException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads shapes written as WKT or as WKB in hexadecimal digits, with or without the SRID that PostGIS adds. */
public final class GeometryText {
    private static final Pattern SRID = Pattern.compile("(?i)SRID=(\\d+);");
    private static final int HAS_SRID = 1 << 29;
    private static final int SRID_OFFSET = 1 + Integer.BYTES;

    private GeometryText() {}

    /** Adds a shape, or NULL for blank text. */
    public static void append(String text, Field field, GeometryVector shapes) {
        String shape = text.strip();
        Matcher prefix = SRID.matcher(shape);
        if (shape.isEmpty()) {
            if (!field.nullable()) {
                throw Messages.nullRefused();
            }
            shapes.appendNull();
        } else if (shape.startsWith("00") || shape.startsWith("01")) {
            appendWkb(bytes(shape), shapes);
        } else if (prefix.lookingAt()) {
            requireSystem(prefix.group(1), shapes.type());
            shapes.append(Geometries.parse(shape.substring(prefix.end())));
        } else {
            shapes.append(Geometries.parse(shape));
        }
    }

    /** Adds WKB, and refuses an SRID that the column contradicts, as it would be dropped. */
    public static void appendWkb(byte[] wkb, GeometryVector shapes) {
        if (wkb.length >= SRID_OFFSET + Integer.BYTES && (wkb[0] == 0 || wkb[0] == 1)) {
            ByteBuffer header =
                    ByteBuffer.wrap(wkb).order(wkb[0] == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            if ((header.getInt(1) & HAS_SRID) != 0) {
                requireSystem(Integer.toUnsignedString(header.getInt(SRID_OFFSET)), shapes.type());
            }
        }
        shapes.appendWkb(wkb, 0, wkb.length);
    }

    private static byte[] bytes(String digits) {
        try {
            return HexFormat.of().parseHex(digits);
        } catch (IllegalArgumentException e) {
            throw new StaffaException(Messages.show(digits) + " is neither WKT nor WKB in hexadecimal digits", e);
        }
    }

    private static void requireSystem(String srid, DataType type) {
        DataType named = DataType.geometry("EPSG:" + srid);
        boolean sameCode = type.system().endsWith(":" + srid);
        if (!srid.equals("0") && !sameCode && !named.equals(type)) {
            throw new StaffaException("the shape has the SRID " + srid + ", but the column is " + type + ". Declare it "
                    + named + " with Importer.schema");
        }
    }
}
