package io.staffa.arrow.internal;

import io.staffa.format.DataType;
import io.staffa.format.Limits;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The Staffa type that holds each Arrow type without loss. */
public final class StaffaTypes {
    private static final int UNSIGNED_LONG_DIGITS = 20;

    private final DictionaryProvider dictionaries;

    public StaffaTypes(DictionaryProvider dictionaries) {
        this.dictionaries = dictionaries;
    }

    public Schema columns(List<Field> fields) {
        List<io.staffa.format.Field> columns = new ArrayList<>();
        for (Field field : fields) {
            String name = name(field, columns.size());
            try {
                columns.add(new io.staffa.format.Field(name, of(field), field.isNullable()));
            } catch (StaffaException e) {
                throw new StaffaException("Column \"" + name + "\": " + e.getMessage(), e);
            }
        }
        return Schema.of(columns);
    }

    public DataType of(Field field) {
        return of(field, 0);
    }

    static FieldVector values(DictionaryEncoding encoding, DictionaryProvider dictionaries) {
        Dictionary dictionary = dictionaries.lookup(encoding.getId());
        if (dictionary == null) {
            throw new StaffaException("it is dictionary-encoded, and its dictionary was not given");
        }
        return dictionary.getVector();
    }

    private static String name(Field field, int position) {
        return field.getName() == null || field.getName().isEmpty() ? "column" + (position + 1) : field.getName();
    }

    private DataType of(Field field, int depth) {
        Limits.requireNesting(depth);
        String extension = extensionName(field);
        if ("arrow.uuid".equals(extension)) {
            return DataType.STRING;
        }
        DataType stored = stored(field, depth);
        return GeoArrow.WKB.equals(extension) && stored.equals(DataType.BINARY) ? GeoArrow.type(field) : stored;
    }

    private DataType stored(Field field, int depth) {
        if (field.getDictionary() != null) {
            return of(values(field.getDictionary(), dictionaries).getField(), depth);
        }
        ArrowType type = field.getType() instanceof ArrowType.ExtensionType extension
                ? extension.storageType()
                : field.getType();
        List<Field> children = field.getChildren();
        return switch (type.getTypeID()) {
            case Bool -> DataType.BOOLEAN;
            case Int -> integer((ArrowType.Int) type);
            case FloatingPoint ->
                ((ArrowType.FloatingPoint) type).getPrecision() == FloatingPointPrecision.DOUBLE
                        ? DataType.DOUBLE
                        : DataType.FLOAT;
            case Decimal -> decimal((ArrowType.Decimal) type);
            case Null, Utf8, LargeUtf8, Utf8View -> DataType.STRING;
            case Binary, LargeBinary, BinaryView, FixedSizeBinary -> DataType.BINARY;
            case Date -> DataType.DATE;
            case Time -> DataType.time(digits(((ArrowType.Time) type).getUnit()));
            case Timestamp -> timestamp((ArrowType.Timestamp) type);
            case List, LargeList, ListView, LargeListView, FixedSizeList ->
                DataType.array(of(children.get(0), depth + 1));
            case Map -> {
                List<Field> entry = children.get(0).getChildren();
                yield DataType.map(of(entry.get(0), depth + 1), of(entry.get(1), depth + 1));
            }
            case Struct -> struct(children, depth + 1);
            case RunEndEncoded -> of(children.get(1), depth);
            default ->
                throw new StaffaException("Staffa has no type for Arrow's " + type.getTypeID()
                        + ". Cast the column to another type, or leave it out");
        };
    }

    private static @Nullable String extensionName(Field field) {
        return field.getType() instanceof ArrowType.ExtensionType extension
                ? extension.extensionName()
                : field.getMetadata().get(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME);
    }

    private DataType struct(List<Field> children, int depth) {
        List<io.staffa.format.Field> fields = new ArrayList<>();
        for (Field child : children) {
            fields.add(new io.staffa.format.Field(name(child, fields.size()), of(child, depth), child.isNullable()));
        }
        return DataType.struct(Schema.of(fields));
    }

    private static DataType integer(ArrowType.Int type) {
        return switch (type.getBitWidth() * (type.getIsSigned() ? 1 : 2)) {
            case Byte.SIZE -> DataType.TINYINT;
            case Short.SIZE -> DataType.SMALLINT;
            case Integer.SIZE -> DataType.INT;
            case Long.SIZE -> DataType.BIGINT;
            default -> DataType.decimal(UNSIGNED_LONG_DIGITS, 0);
        };
    }

    /** Arrow's scale may be negative, or over the precision. */
    private static DataType decimal(ArrowType.Decimal type) {
        int scale = Math.max(0, type.getScale());
        int precision = Math.max(0, type.getPrecision() - type.getScale()) + scale;
        if (precision > DataType.MAX_PRECISION) {
            throw new StaffaException("its decimals have " + precision + " digits, and DECIMAL holds "
                    + DataType.MAX_PRECISION + ". Cast the column to fewer digits, or to text");
        }
        return DataType.decimal(precision, scale);
    }

    private static DataType timestamp(ArrowType.Timestamp type) {
        int digits = digits(type.getUnit());
        return type.getTimezone() == null || type.getTimezone().isEmpty()
                ? DataType.timestamp(digits)
                : DataType.timestampTz(digits);
    }

    private static int digits(TimeUnit unit) {
        return switch (unit) {
            case SECOND, MILLISECOND -> 3;
            case MICROSECOND -> 6;
            case NANOSECOND -> 9;
        };
    }
}
