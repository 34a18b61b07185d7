package io.staffa.format.internal.wire;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.Limits;
import io.staffa.format.StaffaException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;

/** A filter as bytes: a letter for each node, and then its parts. */
public final class FilterCodec {
    private FilterCodec() {}

    /** Returns a filter as text, which {@link #decode} reads in another process. */
    public static String encode(Filter filter) {
        return Wire.encode(filter, FilterCodec::write);
    }

    public static Filter decode(String text) {
        return Wire.decode(text, FilterCodec::read);
    }

    static void write(DataOutput output, Filter filter) throws IOException {
        if (filter instanceof Filter.Comparison comparison) {
            output.writeByte('C');
            Wire.writeText(output, comparison.column());
            output.writeUTF(comparison.operator().name());
            Wire.writeValue(output, comparison.literal());
        } else if (filter instanceof Filter.ColumnComparison pair) {
            output.writeByte('P');
            Wire.writeText(output, pair.left());
            output.writeUTF(pair.operator().name());
            Wire.writeText(output, pair.right());
        } else if (filter instanceof Filter.In in) {
            output.writeByte('I');
            Wire.writeText(output, in.column());
            Wire.<@Nullable Object>writeList(output, in.literals(), Wire::writeValue);
        } else if (filter instanceof Filter.Like like) {
            output.writeByte('L');
            Wire.writeText(output, like.column());
            Wire.writeText(output, like.pattern());
        } else if (filter instanceof Filter.Spatial spatial) {
            output.writeByte('S');
            Wire.writeText(output, spatial.column());
            output.writeUTF(spatial.relation().name());
            writeShape(output, spatial.shape());
            output.writeDouble(spatial.distance());
        } else if (filter instanceof Filter.And and) {
            output.writeByte('A');
            Wire.writeList(output, and.terms(), FilterCodec::write);
        } else if (filter instanceof Filter.Or or) {
            output.writeByte('O');
            Wire.writeList(output, or.terms(), FilterCodec::write);
        } else {
            output.writeByte('N');
            write(output, ((Filter.Not) filter).term());
        }
    }

    static Filter read(DataInput input) throws IOException {
        return read(input, 0);
    }

    private static Filter read(DataInput input, int depth) throws IOException {
        if (depth > Limits.MAX_FILTER_DEPTH) {
            throw new IOException("A filter may nest " + Limits.MAX_FILTER_DEPTH + " deep");
        }
        return switch (input.readByte()) {
            case 'C' -> new Filter.Comparison(Wire.readText(input), operator(input), Wire.readValue(input));
            case 'P' -> new Filter.ColumnComparison(Wire.readText(input), operator(input), Wire.readText(input));
            case 'I' -> new Filter.In(Wire.readText(input), literals(input));
            case 'L' -> new Filter.Like(Wire.readText(input), Wire.readText(input));
            case 'S' ->
                new Filter.Spatial(
                        Wire.readText(input),
                        Filter.Relation.valueOf(input.readUTF()),
                        readShape(input),
                        input.readDouble());
            case 'A' -> new Filter.And(Wire.readList(input, terms -> read(terms, depth + 1)));
            case 'O' -> new Filter.Or(Wire.readList(input, terms -> read(terms, depth + 1)));
            case 'N' -> new Filter.Not(read(input, depth + 1));
            default -> throw new IOException("Unknown kind of filter");
        };
    }

    /** Z and M are left out, as no relation looks at them. */
    private static void writeShape(DataOutput output, Geometry shape) throws IOException {
        // In WKB, a point with a NaN would pass for an empty one.
        if (Arrays.stream(shape.getCoordinates()).anyMatch(at -> Double.isNaN(at.x) || Double.isNaN(at.y))) {
            throw new StaffaException("A filter's shape cannot have a coordinate that is NaN");
        }
        Wire.writeBuffer(output, ByteBuffer.wrap(new WKBWriter().write(shape)));
    }

    private static Geometry readShape(DataInput input) throws IOException {
        ByteBuffer wkb = Wire.readBuffer(input);
        if (wkb == null) {
            throw new IOException("A spatial filter has no shape");
        }
        // A vector checks the nesting and counts, which JTS trusts. In a named system, any position is valid.
        GeometryVector shapes = new GeometryVector(DataType.geometry("any"));
        byte[] bytes = new byte[wkb.remaining()];
        wkb.get(bytes);
        shapes.append(bytes);
        return shapes.geometryAt(0);
    }

    private static List<@Nullable Object> literals(DataInput input) throws IOException {
        List<@Nullable Object> literals = new ArrayList<>();
        for (int left = input.readInt(); left > 0; left--) {
            literals.add(Wire.readValue(input));
        }
        return literals;
    }

    private static Filter.Operator operator(DataInput input) throws IOException {
        return Filter.Operator.valueOf(input.readUTF());
    }
}
