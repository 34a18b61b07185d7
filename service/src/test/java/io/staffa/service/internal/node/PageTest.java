package io.staffa.service.internal.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.staffa.format.Geometries;
import io.staffa.service.internal.net.Access;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.io.WKTReader;

class PageTest {
    private static final String MARKUP = "</td><b title=\"\\\">&amp;\r\n";
    private static final String SHOPS = "search?table=shops&longitude=0&latitude=0&";

    @TempDir
    static Path folder;

    private static VisitedNode visited;

    @BeforeAll
    static void start() throws Exception {
        visited = new VisitedNode(
                Access.LOOPBACK,
                HttpPort.exactly(0),
                new StagedCluster(),
                SampleTables.shops(folder, 12_000),
                SampleTables.of(folder.resolve("plain"), "id INT", List.<Object[]>of(new Object[] {1})),
                SampleTables.of(
                        folder.resolve("fences"),
                        "id STRING, \"<i>\" STRING, p GEOMETRY",
                        List.of(
                                new Object[] {
                                    MARKUP,
                                    "x" + "😀".repeat(200),
                                    new WKTReader().read("POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))")
                                },
                                new Object[] {"far", null, Geometries.point(5, 5)},
                                new Object[] {"nowhere", null, null})));
    }

    @AfterAll
    static void stop() {
        visited.close();
    }

    @Test
    void servesEveryFileThatItNamesAndAllowsNoOther() throws Exception {
        Pattern reference = Pattern.compile("(?:src=\"|href=\"|from '\\./)([^\"']+)");
        List<String> paths = new ArrayList<>(List.of(""));
        for (int at = 0; at < paths.size(); at++) {
            reference
                    .matcher(visited.text(paths.get(at), 200))
                    .results()
                    .map(found -> found.group(1))
                    .filter(path -> !paths.contains(path))
                    .forEach(paths::add);
        }
        assertThat(paths).contains("page.css", "map.js");
        HttpResponse<String> page = visited.get("");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .contains("default-src 'none'", "script-src 'self';", "require-trusted-types-for 'script'");
    }

    @Test
    void theStatusHasTablesAndNodes() throws Exception {
        Map<String, Object> status = visited.json("status");
        assertThat(status).containsEntry("port", visited.node.port()).doesNotContainKey("problem");
        assertThat(status.get("tables"))
                .asInstanceOf(LIST)
                .extracting("name", "shard", "version", "rows", "placeColumns")
                .extracting(table -> table.toList())
                .containsExactly(
                        List.of("fences", "west", 1, 3, List.of("id", "<i>")),
                        List.of("plain", "west", 1, 1, List.of()),
                        List.of("shops", "west", 1, 12_000, List.of("id", "kind")));
        assertThat(status.get("cluster"))
                .asInstanceOf(MAP)
                .containsEntry("isConnected", true)
                .extractingByKey("nodes", LIST)
                .extracting("address", "isPrimary", "isDraining", "isSelf")
                .extracting(node -> node.toList())
                .containsExactly(List.of("here:1", true, false, true), List.of("there:2", false, true, false));
    }

    @Test
    void theSampleSpansTheTableAndHasOutlines() throws Exception {
        Map<String, Object> shops = visited.json("sample?table=shops");
        assertThat(shops).containsEntry("step", 3).containsEntry("isCutShort", false);
        assertThat(shops.get("places"))
                .asInstanceOf(LIST)
                .hasSize(4000)
                .extracting("at")
                .contains(List.of(0.0, 0.003), List.of(0.0, 11.997));
        assertThat(visited.json("sample?table=fences").get("places"))
                .asInstanceOf(LIST)
                .extracting("lines")
                .extracting(Object::toString)
                .containsExactly("[[[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0], [0.0, 0.0]]]", "[]");
    }

    @Test
    void aSearchGivesItsCommandAndRows() throws Exception {
        Map<String, Object> answer = visited.json(SHOPS + "by=nearest&count=2&column=kind&operator=%3D&value=cafe");
        assertThat(answer)
                .containsEntry(
                        "command",
                        List.of(
                                "GEOSEARCH shops FROMLONLAT 0 0 NEAREST 2 m WHERE kind = cafe WITHDIST WITHCOORD WITHCOLUMNS 1 kind"
                                        .split(" ")))
                .containsEntry("key", "id")
                .containsEntry("columns", List.of("kind"));
        assertThat(partOfRows(answer, 0)).containsExactly("1", "3");
        assertThat(partOfRows(answer, 1)).containsExactly("111.1951", "333.5852");
        assertThat(partOfRows(visited.json(SHOPS + "by=radius&metres=250"), 0)).containsExactly("0", "1", "2");
        assertThat(partOfRows(visited.json(SHOPS + "by=radius&metres=1000000"), 0))
                .hasSize(500)
                .endsWith("499");
    }

    @Test
    void textArrivesAsItIsAndIsCutBetweenCharacters() throws Exception {
        String fences = "search?table=fences&longitude=1&latitude=1.5&";
        Map<String, Object> answer = visited.json(fences + "by=containing");
        assertThat(partOfRows(answer, 0)).containsExactly(MARKUP);
        assertThat(partOfRows(answer, 3)).containsExactly(List.of("x" + "😀".repeat(99) + "…"));
        assertThat(partOfRows(visited.json(fences + "by=nearest&count=5&column=%3Ci%3E&operator=ISNULL"), 3))
                .containsExactly(Arrays.asList((Object) null));
    }

    @Test
    void aCommandsErrorIsItsAnswer() throws Exception {
        Map<String, Object> answer = visited.json(SHOPS + "by=radius&metres=1&column=id&operator=%3D&value=x");
        assertThat(answer).doesNotContainKey("rows");
        assertThat(answer.get("error")).asString().contains("'x' is not a number");
    }

    @ParameterizedTest
    @CsvSource({
        "sample?table=../shops, No table is named",
        "sample?table=plain, has no places",
        "search?table=shops, needs its longitude",
        SHOPS + "by=box, Search by radius",
        SHOPS + "by=nearest&count=501, 1 to 500",
        SHOPS + "by=containing&column=id&operator=IN, no operator"
    })
    void refusesWhatTheFormWouldNotSend(String path, String message) throws Exception {
        assertThat(visited.text(path, 400)).contains(message);
    }

    private static List<Object> partOfRows(Map<String, Object> answer, int part) {
        assertThat(answer).containsKey("rows");
        return ((List<?>) answer.get("rows"))
                .stream().<Object>map(row -> ((List<?>) row).get(part)).toList();
    }
}
