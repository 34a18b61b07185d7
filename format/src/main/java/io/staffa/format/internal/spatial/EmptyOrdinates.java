package io.staffa.format.internal.spatial;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.locationtech.jts.geom.Geometry;

/** The Z and M of an empty shape. JTS keeps them only in positions, so these travel as the shape's user data. */
public enum EmptyOrdinates {
    Z,
    M,
    ZM;

    private static final Pattern TAG = Pattern.compile("(?i)\\s*+[A-Z]+?\\s*+(ZM|Z|M)\\s*+(?:EMPTY|\\()");
    private static final Pattern KEYWORD = Pattern.compile("POINT|LINESTRING|POLYGON|COLLECTION");

    /** Gives a shape, if it is empty, the ordinates that its well-known text names. */
    public static Geometry tag(Geometry shape, String text) {
        if (shape.isEmpty()) {
            Matcher tag = TAG.matcher(text);
            if (tag.lookingAt()) {
                shape.setUserData(valueOf(tag.group(1).toUpperCase(Locale.ROOT)));
            }
        }
        return shape;
    }

    /** Gives a shape, if it is empty, the ordinates that its ISO WKB type names. */
    static Geometry tag(Geometry shape, int type) {
        if (type > Wkb.ISO_Z && shape.isEmpty()) {
            shape.setUserData(type < Wkb.ISO_M ? Z : type < Wkb.ISO_M + Wkb.ISO_Z ? M : ZM);
        }
        return shape;
    }

    /** Returns the text that JTS wrote for a shape, with the ordinates that it left out. */
    public static String restore(Geometry shape, String text) {
        return shape.getUserData() instanceof EmptyOrdinates tag
                ? KEYWORD.matcher(text).replaceAll("$0 " + tag)
                : text;
    }

    /** Returns whether a shape is empty, and has this ordinate. */
    boolean isIn(Geometry shape) {
        return shape.getUserData() instanceof EmptyOrdinates tag && (tag == this || tag == ZM);
    }
}
