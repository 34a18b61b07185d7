package io.staffa.format.internal.spatial;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

/** A shape's well-known binary, checked, measured, and put in the one form that is stored: ISO, little-endian. */
public final class Wkb {
    private static final int POINT = 1;
    private static final int LINE = 2;
    private static final int POLYGON = 3;
    private static final int COLLECTION = 7;
    private static final int EXTENDED_Z = 1 << 31;
    private static final int EXTENDED_M = 1 << 30;
    private static final int EXTENDED_SRID = 1 << 29;
    static final int ISO_Z = 1000;
    static final int ISO_M = 2000;

    private final ByteBuffer in;
    private final ByteWriter out = new ByteWriter();
    private final Envelope envelope = new Envelope();

    private Wkb(ByteBuffer in) {
        this.in = in;
    }

    public static Wkb read(byte[] data, int from, int length) {
        Wkb shape = new Wkb(ByteBuffer.wrap(data, from, length));
        try {
            shape.copyShape(0, COLLECTION);
        } catch (BufferUnderflowException e) {
            check(false, "it ends early");
        }
        check(!shape.in.hasRemaining(), "it goes on after its shape");
        return shape;
    }

    public static byte[] ofPoint(double x, double y) {
        return ByteBuffer.allocate(1 + Integer.BYTES + 2 * Double.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 1)
                .putInt(POINT)
                .putDouble(x)
                .putDouble(y)
                .array();
    }

    public static void requireFinite(double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new StaffaException(
                    "The position (" + x + ", " + y + ") has a coordinate that is not a finite number");
        }
    }

    public static Geometry toGeometry(byte[] bytes) {
        try {
            ByteBuffer stored = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            skipStored(stored, 0);
            return EmptyOrdinates.tag(new WKBReader().read(bytes), stored.getInt(1));
        } catch (ParseException | IllegalArgumentException | BufferUnderflowException e) {
            throw new StaffaException("A stored shape is not WKB: " + e.getMessage(), e);
        }
    }

    /** JTS recurses and allocates as a shape's counts say, so they are checked first. No coordinate is read. */
    private static void skipStored(ByteBuffer in, int depth) {
        Schemas.requireDepth(depth);
        check(in.get() == 1, "it is not little-endian");
        int code = in.getInt();
        check(code > 0 && code < 2 * ISO_M, "it is not in the ISO form");
        int kind = code % ISO_Z;
        int pointBytes = Double.BYTES * (2 + Integer.bitCount(code / ISO_Z));
        for (int parts = kind <= LINE ? 1 : in.getInt(); parts > 0; parts--) {
            if (kind > POLYGON) {
                skipStored(in, depth + 1);
            } else {
                long bytes = pointBytes * (kind == POINT ? 1 : Integer.toUnsignedLong(in.getInt()));
                check(bytes <= in.remaining(), "it ends early");
                in.position(in.position() + (int) bytes);
            }
        }
    }

    public byte[] bytes() {
        return out.toByteArray();
    }

    /** Returns the shape's box, or null if it is empty. */
    public @Nullable Box box() {
        return envelope.isNull() ? null : Box.of(envelope);
    }

    public boolean isPoint() {
        return Bytes.intAt(out.array(), 1) % ISO_Z == POINT;
    }

    /** Returns whether it is a point without Z or M. */
    public boolean isPlainPoint() {
        return Bytes.intAt(out.array(), 1) == POINT;
    }

    private void copyShape(int depth, int parent) {
        Schemas.requireDepth(depth);
        int order = in.get();
        check(order == 0 || order == 1, "it has no byte order");
        int code = in.order(order == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .getInt();
        int iso = code & ~(EXTENDED_Z | EXTENDED_M | EXTENDED_SRID);
        int kind = iso % ISO_Z;
        check(
                kind >= POINT && kind <= COLLECTION && iso < 2 * ISO_M,
                "it is no point, line, polygon or collection of those");
        check(parent == COLLECTION || kind == parent - POLYGON, "a part is of another kind than its whole");
        boolean z = (code & EXTENDED_Z) != 0 || (iso / ISO_Z) % 2 == 1;
        boolean m = (code & EXTENDED_M) != 0 || iso >= ISO_M;
        if ((code & EXTENDED_SRID) != 0) {
            in.getInt();
        }
        out.writeByte(1);
        out.writeInt(kind + (z ? ISO_Z : 0) + (m ? ISO_M : 0));
        int extras = (z ? 1 : 0) + (m ? 1 : 0);
        if (kind == POINT) {
            Coordinate position = copyPosition(extras);
            if (!(Double.isNaN(position.x) && Double.isNaN(position.y))) {
                include(position);
            }
        } else if (kind == LINE) {
            copyLine(extras, false);
        } else {
            for (int parts = copyCount(); parts > 0; parts--) {
                if (kind == POLYGON) {
                    copyLine(extras, true);
                } else {
                    copyShape(depth + 1, kind);
                }
            }
        }
    }

    private void copyLine(int extras, boolean ring) {
        int count = copyCount();
        check(count == 0 || count >= (ring ? 3 : 2), "a line or ring has too few points");
        Coordinate first = null;
        for (int i = 0; i < count; i++) {
            Coordinate position = copyPosition(extras);
            include(position);
            first = first == null ? position : first;
            check(!ring || i < count - 1 || first.equals2D(position), "a ring is not closed");
        }
    }

    private Coordinate copyPosition(int extras) {
        Coordinate position = new Coordinate(Double.longBitsToDouble(copyBits()), Double.longBitsToDouble(copyBits()));
        for (int i = 0; i < extras; i++) {
            copyBits();
        }
        return position;
    }

    private void include(Coordinate position) {
        requireFinite(position.x, position.y);
        envelope.expandToInclude(position);
    }

    private long copyBits() {
        long bits = in.getLong();
        out.writeLong(bits);
        return bits;
    }

    private int copyCount() {
        int count = in.getInt();
        check(count >= 0, "a count is negative");
        out.writeInt(count);
        return count;
    }

    private static void check(boolean right, String fault) {
        if (!right) {
            throw new StaffaException("The shape is not valid WKB: " + fault);
        }
    }
}
