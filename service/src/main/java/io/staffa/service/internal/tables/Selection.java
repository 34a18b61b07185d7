package io.staffa.service.internal.tables;

import io.staffa.format.Schema;
import io.staffa.reader.Scan;
import io.staffa.table.Table;
import java.util.List;
import java.util.stream.Stream;

/** A scan of the key's columns, which come first, and some others. It tells where each of those lies in its batches. */
public final class Selection {
    private final Schema table;
    private final List<String> names;
    private final Scan scan;

    Selection(Table table, Members members, List<String> others) {
        this.table = table.schema();
        this.names = Stream.concat(members.columns().stream(), others.stream().map(this::spelled))
                .distinct()
                .toList();
        this.scan = table.scan().select(names);
    }

    public Scan scan() {
        return scan;
    }

    public int positionOf(String column) {
        return names.indexOf(spelled(column));
    }

    private String spelled(String column) {
        return table.field(column).name();
    }
}
