package io.staffa.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeShopsAndTowns() {
        try (StaffaWriter shops =
                        StaffaWriter.create(folder.resolve("shops"), Schema.parse("name STRING, p GEOMETRY"));
                StaffaWriter towns = StaffaWriter.create(
                        folder.resolve("towns"), Schema.parse("name STRING, hall GEOMETRY, area GEOMETRY"))) {
            shops.writeRow("baker", Geometries.point(1, 1));
            shops.writeRow("smith", Geometries.point(9, 0));
            shops.commit();
            towns.writeRow("Ash", Geometries.point(1, 1), Geometries.box(0, 0, 2, 2));
            towns.writeRow("Elm", Geometries.point(10, 0), Geometries.box(9.5, 0, 11, 2));
            towns.commit();
        }
    }

    @Test
    void printsThePairsOfEachKindOfJoin() {
        assertThat(join(0, "--intersects --right-geometry area")).containsExactly("left_name,right_name", "baker,Ash");
        assertThat(join(0, "--within 100000 --right-geometry hall"))
                .containsExactly("left_name,right_name,distance_metres", "baker,Ash,0.0");
        assertThat(join(0, "--nearest 1 --right-geometry hall"))
                .hasSize(3)
                .last()
                .asString()
                .startsWith("smith,Elm,111195.08");
    }

    @Test
    void saysWhatIsMissing() {
        assertThat(join(2, "--within 1 --intersects").get(0)).contains("Give one of");
        assertThat(join(2, "--nearest 0").get(0)).contains("1 or more");
        assertThat(join(1, "--intersects").get(0)).contains("hall, area");
    }

    private List<String> join(int exitCode, String options) {
        List<String> arguments = new ArrayList<>(List.of(
                "join",
                folder.resolve("shops").toString(),
                folder.resolve("towns").toString()));
        arguments.addAll(List.of((options + " --format csv --left-columns name --right-columns name").split(" ")));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        assertThat(Main.run(arguments, printed, printed)).isEqualTo(exitCode);
        return printed.toString(UTF_8).lines().toList();
    }
}
