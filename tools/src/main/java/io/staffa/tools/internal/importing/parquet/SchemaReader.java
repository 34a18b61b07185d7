package io.staffa.tools.internal.importing.parquet;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.tools.internal.importing.parquet.Node.Levels;
import io.staffa.tools.internal.importing.source.ColumnNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Finds the lists, maps and structs in a file's groups, by the rules of Parquet's LogicalTypes.md. */
final class SchemaReader {
    private static final String ELEMENT = "element";

    /** Where a value lies. The declared type matters only where the Parquet type leaves a choice. */
    private record Place(
            String name,
            boolean nullable,
            Levels levels,
            int depth,
            @Nullable DataType declared) {
        Place optional() {
            return new Place(name, true, levels.optional(), depth, declared);
        }

        Place element() {
            DataType element = declared != null && declared.kind().isList() ? declared.elementType() : null;
            return new Place(ELEMENT, false, levels.repeated(), depth + 1, element);
        }

        /** A map's entry is no level of its own. */
        Place entry() {
            Place element = element();
            return new Place(element.name, false, element.levels, depth, element.declared);
        }

        Place field(String field) {
            Schema fields = declared != null && declared.kind() == TypeKind.STRUCT ? declared.fields() : null;
            int position = fields == null ? -1 : fields.find(List.of(field));
            DataType type = fields == null || position < 0
                    ? null
                    : fields.field(position).type();
            return new Place(field, false, levels, depth + 1, type);
        }
    }

    private final Path file;
    private final GeoMetadata geo;
    private int leaves;

    SchemaReader(Path file, GeoMetadata geo) {
        this.geo = geo;
        this.file = file;
    }

    /** Reads the file's next column. */
    Node column(Type column, String name, @Nullable DataType declared) {
        return field(column, new Place(name, false, new Levels(0, 0), 0, declared));
    }

    private Node field(Type type, Place place) {
        return switch (type.getRepetition()) {
            case REQUIRED -> value(type, place);
            case OPTIONAL -> value(type, place.optional());
            case REPEATED -> array(place, value(type, place.element()));
        };
    }

    /** Reads a type whose own repetition the place already accounts for. */
    private Node value(Type type, Place place) {
        Schemas.requireDepth(place.depth);
        if (type.isPrimitive()) {
            DataType shapes = geo.typeOf(type, place.depth);
            ColumnMapping mapping = shapes == null
                    ? ColumnMapping.of(type.asPrimitiveType(), place.declared)
                    : ColumnMapping.ofShapes(shapes, place.declared);
            Field field = new Field(place.name, mapping.type(), place.nullable);
            return new Node(file, field, place.levels, leaves++, List.of(), mapping);
        }
        GroupType group = type.asGroupType();
        LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
        if (wrapsRepeated(group) && logical instanceof ListLogicalTypeAnnotation) {
            return list(group, place);
        }
        if (wrapsRepeated(group)
                && (logical instanceof MapLogicalTypeAnnotation || logical instanceof MapKeyValueTypeAnnotation)) {
            return map(group.getType(0), place);
        }
        List<Node> fields = new ArrayList<>();
        for (Type member : group.getFields()) {
            fields.add(field(member, place.field(ColumnNames.orNumbered(member.getName(), fields.size()))));
        }
        return struct(place, fields);
    }

    private Node list(GroupType list, Place place) {
        Type repeated = list.getType(0);
        boolean twoLevels = repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || wrapsRepeated(repeated.asGroupType())
                || repeated.getName().equals("array")
                || repeated.getName().equals(list.getName() + "_tuple");
        return array(
                place,
                twoLevels
                        ? value(repeated, place.element())
                        : field(repeated.asGroupType().getType(0), place.element()));
    }

    /** The key and the value are known by position. Keys alone are a list. */
    private Node map(Type repeated, Place place) {
        List<Type> parts =
                repeated.isPrimitive() ? List.of() : repeated.asGroupType().getFields();
        if (parts.size() != 2) {
            return array(
                    place, parts.size() == 1 ? field(parts.get(0), place.element()) : value(repeated, place.element()));
        }
        Place entry = place.entry();
        Node key = field(parts.get(0), entry.field("key"));
        Node value = field(parts.get(1), entry.field("value"));
        DataType type = DataType.map(key.type(), value.type());
        return parent(place, type, List.of(parent(entry, type.elementType(), List.of(key, value))));
    }

    private Node array(Place place, Node element) {
        return parent(place, DataType.array(element.type()), List.of(element));
    }

    private Node struct(Place place, List<Node> fields) {
        return parent(
                place,
                DataType.struct(Schema.of(fields.stream().map(Node::field).toList())),
                fields);
    }

    private Node parent(Place place, DataType type, List<Node> children) {
        Field field = new Field(place.name, type, place.nullable);
        return new Node(file, field, place.levels, children.get(0).firstLeaf(), children, null);
    }

    private static boolean wrapsRepeated(GroupType group) {
        return group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED);
    }
}
