package io.staffa.service.internal.follow;

import io.staffa.format.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.function.Function;

/** PostGIS's form of a shape, which is WKB that may hold an SRID. */
final class Ewkb {
    /** The byte order, the kind of shape and the SRID. */
    static final int HEADER_BYTES = 9;

    private static final int HAS_SRID = 0x20000000;
    private static final int KIND_BITS = 0xFF;
    private static final int POINT = 1;
    private static final int MULTIPOINT = 4;
    private static final int LONGITUDE_LATITUDE = 4326;

    private Ewkb() {}

    /** Returns the type of shapes with an SRID. With 0, they lie in a plane that nobody has named. */
    static DataType typeOf(int srid) {
        return DataType.geometry(srid == 0 ? "SRID:0" : "EPSG:" + srid);
    }

    static int sridOf(byte[] shape) {
        ByteBuffer header = afterByteOrder(shape);
        return (header.getInt() & HAS_SRID) == 0 ? 0 : header.getInt();
    }

    static boolean isPoints(byte[] shape) {
        int kind = afterByteOrder(shape).getInt() & KIND_BITS;
        return kind == POINT || kind == MULTIPOINT;
    }

    private static ByteBuffer afterByteOrder(byte[] shape) {
        ByteBuffer header = ByteBuffer.wrap(shape);
        return header.order(header.get() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns a reader of hexadecimal shapes. It checks their SRID, which a column does not keep for each. */
    static Function<String, byte[]> parser(DataType type) {
        String system = type.system();
        int srid = type.equals(DataType.GEOMETRY)
                ? LONGITUDE_LATITUDE
                : Integer.parseInt(system.substring(system.indexOf(':') + 1));
        return text -> {
            byte[] shape = HexFormat.of().parseHex(text);
            if (sridOf(shape) != srid) {
                throw new IllegalArgumentException("its SRID is " + sridOf(shape) + ", not " + srid);
            }
            return shape;
        };
    }
}
