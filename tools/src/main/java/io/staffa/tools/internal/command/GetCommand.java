package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import io.staffa.tools.internal.output.HeldResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa get}. */
@Command(
        name = "get",
        description = "Print whole rows, by number or by sort key.",
        customSynopsis =
                "staffa get PATH (--row N... | --key V[,V]) [--version N | --at TIME]%n                  [--format FORMAT] [-o OUT [--overwrite]]")
public final class GetCommand extends FileCommand {
    @Option(
            names = "--row",
            arity = "1..*",
            split = ",",
            paramLabel = "N",
            hideParamSyntax = true,
            description = "Row numbers, counted from 0 in file order.")
    long[] rows = {};

    @Option(
            names = "--key",
            paramLabel = "V[,V]",
            description = "Values of the first sort columns, as a line of CSV: an empty one is NULL.")
    @Nullable
    String key;

    @Mixin
    RowOutput output = new RowOutput();

    @Override
    public Integer call() throws IOException {
        if ((key == null) == (rows.length == 0)) {
            throw new ParameterException(spec.commandLine(), "Give either --row or --key");
        }
        output.check();
        return super.call();
    }

    @Override
    void run(Location location, PrintWriter out) throws IOException {
        if (!location.isFolder()) {
            try (StaffaReader reader = location.openFile()) {
                if (key == null) {
                    output.write(new HeldResult(reader.fetch(rows)));
                } else {
                    print(reader.scan().keyPrefix(KeyValues.parse(key, reader.sortKey(), reader.schema())));
                }
            }
            return;
        }
        try (Table table = version.open(location)) {
            if (key == null) {
                run(onlyFile(table, location), out);
            } else {
                print(table.scan().keyPrefix(KeyValues.parse(key, sortKey(table, location), table.schema())));
            }
        }
    }

    private void print(Scan scan) throws IOException {
        try (Result result = scan.execute()) {
            output.write(result);
        }
    }

    private static Location onlyFile(Table table, Location folder) {
        if (table.snapshot().isPresent()) {
            throw new StaffaException("--row counts the rows of one file, but " + folder.name()
                    + " is a table, whose rows have no fixed numbers. Use --key or staffa query");
        }
        DataFile first = table.files().get(0);
        if (table.files().size() > 1 || !first.partition().isEmpty()) {
            throw new StaffaException("--row counts the rows of one file, but " + folder.name()
                    + " is a folder. Name one of its files, such as " + first.location());
        }
        return new Location(folder.storage(), first.location());
    }

    /** Returns the leading sort columns that every file has, as the same values must mean the same in each. */
    private static List<SortColumn> sortKey(Table table, Location folder) {
        if (table.snapshot().isPresent()) {
            return table.sortKey();
        }
        List<SortColumn> shared = List.of();
        for (DataFile file : table.files()) {
            try (StaffaReader reader = folder.openFile(file)) {
                shared = shared.isEmpty() ? reader.sortKey() : commonStart(shared, reader.sortKey());
            }
            if (shared.isEmpty()) {
                throw new StaffaException("--key needs every file to be sorted by the same first column, and "
                        + file.location() + " is not. Use staffa query");
            }
        }
        return shared;
    }

    private static List<SortColumn> commonStart(List<SortColumn> one, List<SortColumn> other) {
        int length = 0;
        while (length < Math.min(one.size(), other.size())
                && one.get(length).name().equalsIgnoreCase(other.get(length).name())) {
            length++;
        }
        return one.subList(0, length);
    }
}
