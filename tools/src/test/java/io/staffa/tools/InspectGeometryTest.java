package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static io.staffa.tools.SampleFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.FileReader;
import io.staffa.tools.internal.inspect.page.Page;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectGeometryTest {
    private static final int ZONE_ROWS = 1024;

    @TempDir
    static Path folder;

    private static Path file;

    /** Four zones: three squares side by side, of which the last is of polygons, and one of NULL. */
    @BeforeAll
    static void writeSample() {
        List<Object[]> rows = new ArrayList<>();
        for (int i = 0; i < 4 * ZONE_ROWS; i++) {
            int zone = i / ZONE_ROWS;
            Object shape =
                    zone == 2 ? Geometries.box(20, 0, 30, 10) : Geometries.point(10 * (zone + i % 2), 10 * (i % 2));
            rows.add(row(i, zone == 3 ? null : shape, null));
        }
        file = SampleFiles.write(
                folder.resolve("shapes.staffa"),
                "id INT, \"<p>\" GEOMETRY, unset GEOMETRY",
                WriterOptions.defaults(),
                rows);
    }

    @Test
    void printsTheBox() {
        assertThat(staffa("inspect", file.toString()).out())
                .containsPattern("GEOMETRY .*\\(0(\\.0)?, 0(\\.0)?\\).*\\(30(\\.0)?, 10(\\.0)?\\)");
        assertThat(staffa("inspect", file.toString(), "--json").out()).containsOnlyOnce("\"box\":[0.0,0.0,30.0,10.0]");
    }

    /** 30 degrees fill 96% of 520 pixels, about the middle of the view. */
    @Test
    void drawsSkippedAndReadZonesAndTheFilter() {
        String page = page(Filter.and(Filter.isNotNull("id"), Filter.inBox("<P>", 12, 2, 15, 5)));
        assertThat(page).containsOnlyOnce("Where the zones of").contains("zones of &lt;p&gt; lie", "Around the filter");
        assertThat(paths(page).subList(0, 3))
                .containsExactly(
                        "M10 77H177V243H10zM343 77H510V243H343z",
                        "M177 77H343V243H177z",
                        "M210 210L210 210L210 160L260 160L260 210L210 210");
    }

    @Test
    void drawsACircleInMetresAndBreaksItAtTheAntimeridian() {
        double fiveDegrees = Math.toRadians(5) * Geometries.EARTH_RADIUS_METRES;
        assertThat(paths(page(Filter.withinMetres("<p>", 15, 5, fiveDegrees))).get(2))
                .contains("M260 77", "L260 243");
        assertThat(paths(page(Filter.withinMetres("<p>", 179, 5, fiveDegrees)))
                        .get(2)
                        .split("M"))
                .hasSize(5);
    }

    @Test
    void aDetailedShapeLeavesThePageSmall() {
        assertThat(page(Filter.intersects("<p>", Geometries.point(15, 5).buffer(3, 5_000)))
                        .length())
                .isLessThan(60_000);
    }

    private static String page(Filter filter) {
        try (FileReader reader = FileReader.open(Storage.local(), file.toString())) {
            return Page.of("shapes", reader, new Page.Where("filter", filter));
        }
    }

    private static List<String> paths(String page) {
        return Pattern.compile(" d=\"([^\"]*)")
                .matcher(page.substring(page.indexOf("<figure>")))
                .results()
                .map(path -> path.group(1))
                .toList();
    }
}
