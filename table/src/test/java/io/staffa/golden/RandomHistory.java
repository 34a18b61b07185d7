package io.staffa.golden;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.InvalidFileException;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.table.Alteration;
import io.staffa.table.Table;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import io.staffa.table.internal.change.ChangeSet;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes random changes to a table of any schema. */
record RandomHistory(Dice dice, Path path) {
    /** Few, so that a name comes back after its column was renamed or dropped. */
    private static final List<String> NAMES = List.of("p", "Q", "r s");

    /** Commits one version, or none if the change was refused or found nothing to do. */
    void change() {
        TableEditor editor = TableEditor.at(path);
        try (Table table = Table.open(path)) {
            switch (dice.below(12)) {
                case 0, 1, 2 -> append(editor, table.schema());
                case 3 -> editor.delete(someRows(table));
                case 4 -> editor.restore(dice.pick(table.history()).number());
                case 5 -> mark(editor);
                case 6 -> {
                    if (dice.oneIn(2)) {
                        editor.compact();
                    } else {
                        editor.erase(someRows(table));
                    }
                }
                default -> alter(editor, table.schema());
            }
        }
    }

    private void append(TableEditor editor, Schema schema) {
        Dataset rows = RandomData.dataset(dice, schema, dice.between(1, 20));
        String untyped = "u" + dice.below(3);
        try (TableChange change = editor.begin()) {
            change.loadId("load " + dice.bits());
            if (!schema.contains(untyped) && dice.oneIn(2)) {
                ((ChangeSet) change).leaveUntyped(Set.of(List.of(untyped)));
                rows = new Dataset(
                        Schema.of(with(schema.fields(), Field.of(untyped, DataType.STRING))),
                        rows.rows().stream().map(row -> with(row, null)).toList());
            }
            Rows.write(rows, change.append(rows.schema()));
            change.commit();
        }
    }

    /** Long marks stand in for the hundreds of commits that it takes to fill a checkpoint. */
    private void mark(TableEditor editor) {
        try (TableChange change = editor.begin()) {
            for (int i = dice.oneOf(1, 3, 12); i > 0; i--) {
                change.mark("é" + i, Integer.toString(dice.below(10)).repeat(dice.between(2500, 4000)));
            }
            change.commit();
        }
    }

    private Filter someRows(Table table) {
        for (String column : dice.some(RandomData.flat(table.schema()).names(), 1)) {
            List<Object> values = Rows.of(table.scan().select(column)).rows().stream()
                    .map(row -> row.get(0))
                    .filter(Objects::nonNull)
                    .toList();
            if (!values.isEmpty()) {
                return Filter.equal(column, dice.pick(values));
            }
        }
        return Filter.not(Filter.all());
    }

    private void alter(TableEditor editor, Schema schema) {
        Map<String, DataType> fields = new LinkedHashMap<>();
        collect(DataType.struct(schema), "", fields);
        String column = dice.pick(List.copyOf(fields.keySet()));
        Alteration.Add again = new Alteration.Add(column, RandomData.type(dice));
        String sibling = column.substring(0, column.lastIndexOf('.') + 1) + dice.pick(NAMES);
        List<Alteration> alterations = switch (dice.below(7)) {
            case 0, 1 -> List.of(new Alteration.Rename(column, dice.pick(NAMES)));
            case 2 -> List.of(new Alteration.Drop(column));
            case 3 -> List.of(new Alteration.Drop(column), again);
            case 4 -> List.of(new Alteration.Add(sibling, RandomData.nestedType(dice, dice.below(3))));
            case 5 -> widenings(fields);
            default ->
                List.of(new Alteration.SortBy(dice.some(RandomData.flat(schema).names(), dice.below(3)).stream()
                        .map(name -> new SortColumn(name, dice.oneIn(3)).toString())
                        .collect(Collectors.joining(", "))));
        };
        try {
            editor.alter(alterations);
        } catch (StaffaException refused) {
            // Such as a name that is taken, or the drop of a key's column.
            if (refused instanceof InvalidFileException) {
                throw refused;
            }
        }
    }

    private List<Alteration> widenings(Map<String, DataType> fields) {
        List<Alteration> widenings = new ArrayList<>();
        fields.forEach((name, type) -> {
            DataType wider = switch (type.kind()) {
                case TINYINT, SMALLINT, INT -> dice.oneOf(DataType.BIGINT, DataType.decimal(14, 2));
                case BIGINT -> DataType.decimal(22, 1);
                case DECIMAL -> DataType.decimal(DataType.MAX_PRECISION, type.scale());
                case FLOAT -> DataType.DOUBLE;
                default -> type;
            };
            if (!wider.equals(type)) {
                widenings.add(new Alteration.Widen(name, wider));
            }
        });
        return widenings;
    }

    /** Collects the columns and struct fields at every depth, by the names that an alteration takes. */
    private static void collect(DataType type, String prefix, Map<String, DataType> fields) {
        switch (type.kind()) {
            case ARRAY -> collect(type.elementType(), prefix, fields);
            case MAP -> collect(type.valueType(), prefix, fields);
            case STRUCT -> {
                for (Field field : type.fields().fields()) {
                    fields.put(prefix + field.name(), field.type());
                    collect(field.type(), prefix + field.name() + ".", fields);
                }
            }
            default -> {}
        }
    }

    private static <T> List<T> with(List<T> items, T last) {
        List<T> longer = new ArrayList<>(items);
        longer.add(last);
        return longer;
    }
}
