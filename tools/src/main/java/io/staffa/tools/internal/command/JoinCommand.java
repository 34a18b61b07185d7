package io.staffa.tools.internal.command;

import io.staffa.reader.Result;
import io.staffa.table.JoinSide;
import io.staffa.table.SpatialJoin;
import io.staffa.table.Table;
import io.staffa.tools.internal.storage.Locations;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code staffa join}. */
@Command(name = "join", description = "Pair the rows of two files, tables or folders by where they lie.")
public final class JoinCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "LEFT", description = "A file, table or folder with a GEOMETRY column.")
    String left = "";

    @Parameters(index = "1", paramLabel = "RIGHT", description = "Another, or the same.")
    String right = "";

    @Option(names = "--within", paramLabel = "METRES", description = "Pair rows that are no further apart than this.")
    @Nullable
    Double metres;

    @Option(names = "--nearest", paramLabel = "K", description = "Pair each left row with its K nearest on the right.")
    @Nullable
    Integer nearest;

    @Option(names = "--intersects", description = "Pair rows whose shapes share a point.")
    boolean intersects;

    @Option(names = "--left-geometry", paramLabel = "COLUMN", description = "The left's shapes, if it has several.")
    @Nullable
    String leftGeometry;

    @Option(names = "--right-geometry", paramLabel = "COLUMN", description = "The right's shapes, if it has several.")
    @Nullable
    String rightGeometry;

    @Option(names = "--left-columns", paramLabel = "COLUMN", split = ",", description = "Print only these of the left.")
    @Nullable
    List<String> leftColumns;

    @Option(
            names = "--right-columns",
            paramLabel = "COLUMN",
            split = ",",
            description = "Print only these of the right.")
    @Nullable
    List<String> rightColumns;

    @Mixin
    RowOutput output = new RowOutput();

    @Override
    public Integer call() throws IOException {
        if (Stream.of(metres != null, nearest != null, intersects)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new ParameterException(spec.commandLine(), "Give one of --within, --nearest and --intersects");
        }
        if (metres != null && !(metres >= 0)) {
            throw new ParameterException(spec.commandLine(), "--within must be 0 or more, not " + metres);
        }
        if (nearest != null && nearest < 1) {
            throw new ParameterException(spec.commandLine(), "--nearest must be 1 or more, not " + nearest);
        }
        output.check();
        try (Table leftTable = Locations.of(left).openTable();
                Table rightTable = Locations.of(right).openTable();
                Result pairs = join(
                                side(leftTable, leftGeometry, leftColumns),
                                side(rightTable, rightGeometry, rightColumns))
                        .execute()) {
            output.write(pairs);
        }
        return ExitCode.OK;
    }

    private SpatialJoin join(JoinSide from, JoinSide to) {
        if (metres != null) {
            return SpatialJoin.withinMetres(from, to, metres);
        }
        return nearest != null ? SpatialJoin.nearest(from, to, nearest) : SpatialJoin.intersecting(from, to);
    }

    private static JoinSide side(Table table, @Nullable String geometry, @Nullable List<String> columns) {
        JoinSide side = JoinSide.of(table)
                .select(Objects.requireNonNullElse(columns, table.schema().names()));
        return geometry == null ? side : side.on(geometry);
    }
}
