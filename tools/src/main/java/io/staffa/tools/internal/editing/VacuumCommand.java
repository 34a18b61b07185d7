package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.table.TableEditor;
import io.staffa.tools.internal.output.Figures;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa vacuum}. */
@Command(name = "vacuum", description = "Remove the files that a table no longer needs.")
public final class VacuumCommand extends EditCommand {
    private static final Pattern PERIOD = Pattern.compile("([0-9]{1,6})([smhd])");

    @Option(
            names = "--retain",
            paramLabel = "TIME",
            description = "Keep what readers that started within this time need, as in 0s, 30m, 24h or 7d."
                    + " A day by default.")
    String retain = "24h";

    @Override
    String edit(Location location, TableEditor editor) {
        TableEditor.Removed removed = editor.vacuum(retention());
        return "Removed " + Figures.count(removed.files(), "file") + " (" + Figures.size(removed.bytes()) + ") from "
                + path + ", and kept what was in use within the last " + retain;
    }

    private Duration retention() {
        Matcher period = PERIOD.matcher(retain);
        if (!period.matches()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--retain takes up to six digits and a unit, as in 0s, 30m, 24h or 7d, not " + retain);
        }
        ChronoUnit unit = switch (period.group(2)) {
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Duration.of(Long.parseLong(period.group(1)), unit);
    }
}
