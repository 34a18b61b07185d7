package io.staffa.convert.internal.importing.arrow;

import io.staffa.convert.internal.importing.columnar.ColumnPath;
import io.staffa.convert.internal.importing.columnar.GeoMetadata;
import io.staffa.convert.internal.importing.columnar.Meaning;
import io.staffa.convert.internal.importing.source.ColumnNames;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.table.internal.columns.FieldTree;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.ArrowType.ExtensionType;
import org.apache.arrow.vector.types.pojo.Field;

/** What an Arrow schema says of columns beyond how they are stored. */
public final class ArrowFields {
    private static final int PREFIX_BYTES = 2 * Integer.BYTES;

    private final List<Field> columns;

    ArrowFields(List<Field> columns) {
        this.columns = columns;
    }

    /** Reads the schema that Arrow's writers leave in a Parquet footer. */
    public static ArrowFields embedded(String base64) {
        ByteBuffer bytes =
                ByteBuffer.wrap(Base64.getMimeDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
        // The message's length follows a marker, except from old writers.
        bytes.position(bytes.getInt(0) == -1 ? PREFIX_BYTES : Integer.BYTES);
        return new ArrowFields(MessageSerializer.deserializeSchema(Message.getRootAsMessage(bytes.slice()))
                .getFields());
    }

    public Map<ColumnPath, Meaning> meanings() {
        Map<ColumnPath, Meaning> meanings = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            collect(columns.get(i), ColumnPath.of(name(columns, i)), meanings);
        }
        return meanings;
    }

    public void describeShapes(GeoMetadata geo) {
        for (int i = 0; i < columns.size(); i++) {
            Field column = columns.get(i);
            String json = column.getMetadata().getOrDefault(ExtensionType.EXTENSION_METADATA_KEY_METADATA, "");
            geo.addExtension(name(columns, i), extension(column), json, ordinates(column));
        }
    }

    UntypedColumns untyped() {
        return UntypedColumns.of(nullsAmong(columns, List.of()));
    }

    private static Stream<List<String>> nullsAmong(List<Field> fields, List<String> parent) {
        return IntStream.range(0, fields.size())
                .boxed()
                .flatMap(i -> nullsIn(fields.get(i), FieldTree.child(parent, name(fields, i))));
    }

    private static Stream<List<String>> nullsIn(Field field, List<String> path) {
        List<Field> children = field.getChildren();
        return switch (field.getType().getTypeID()) {
            case Null -> Stream.of(path);
            case Struct -> nullsAmong(children, path);
            case Map -> nullsIn(children.get(0).getChildren().get(1), path);
            // A list's element, or the values of runs.
            default -> children.isEmpty() ? Stream.empty() : nullsIn(children.get(children.size() - 1), path);
        };
    }

    private static void collect(Field field, ColumnPath path, Map<ColumnPath, Meaning> meanings) {
        List<Field> children = field.getChildren();
        if (field.getType() instanceof ArrowType.Duration duration) {
            meanings.put(path, Meaning.duration(3 * duration.getUnit().getFlatbufID()));
        } else if (extension(field).equals("pandas.period")) {
            meanings.put(path, Meaning.PERIOD);
        } else if (extension(field).endsWith("parquet.variant")) {
            meanings.put(path, Meaning.VARIANT);
        } else if (field.getType() instanceof ArrowType.Map) {
            List<Field> entry = children.get(0).getChildren();
            collect(entry.get(0), path.element().field("key"), meanings);
            collect(entry.get(1), path.element().field("value"), meanings);
        } else if (field.getType() instanceof ArrowType.RunEndEncoded) {
            collect(children.get(1), path, meanings);
        } else {
            boolean struct = field.getType() instanceof ArrowType.Struct;
            for (int i = 0; i < children.size(); i++) {
                collect(children.get(i), struct ? path.field(name(children, i)) : path.element(), meanings);
            }
        }
    }

    /** Only the element's name tells a third ordinate that is M from one that is Z. */
    private static String ordinates(Field field) {
        if (field.getChildren().size() != 1) {
            return "xy";
        }
        Field element = field.getChildren().get(0);
        if (field.getType() instanceof ArrowType.FixedSizeList position && position.getListSize() > 2) {
            return "xym".equals(element.getName()) ? "xym" : position.getListSize() == 3 ? "xyz" : "xyzm";
        }
        return ordinates(element);
    }

    private static String extension(Field field) {
        return field.getMetadata().getOrDefault(ExtensionType.EXTENSION_METADATA_KEY_NAME, "");
    }

    private static String name(List<Field> fields, int position) {
        return ColumnNames.orNumbered(
                Objects.requireNonNullElse(fields.get(position).getName(), ""), position);
    }
}
