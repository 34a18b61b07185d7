package io.staffa.tools.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.internal.encoding.BytesEncoding;
import io.staffa.format.internal.encoding.Encodings;
import io.staffa.format.internal.encoding.LongEncoding;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.reader.FileLayout;
import io.staffa.reader.StaffaReader;
import io.staffa.testdata.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the fuzz targets without Jazzer: on a fixed number of seeded inputs, and on those that once failed. */
class SeededFuzzTest {
    @ParameterizedTest
    @CsvSource({"file,1500", "table,300", "sql,1000", "job-filter,2000", "declaration,2000", "like,500", "shape,1500"})
    void seededInputsAreAnsweredOrRefused(String name, int inputs) throws IOException {
        Target target = Fuzzer.target(name);
        Dice dice = new Dice(1);
        int answered = 0;
        for (int i = 0; i < inputs; i++) {
            answered += Fuzzer.check(target, target.draw(dice)) ? 1 : 0;
        }
        assertThat(answered).isStrictlyBetween(0, inputs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"file", "table", "job-filter", "shape"})
    void findingsAreRefused(String name) throws Exception {
        Target target = Fuzzer.target(name);
        try (Stream<Path> saved = Files.list(
                Path.of(SeededFuzzTest.class.getResource("/fuzz/" + name).toURI()))) {
            for (Path finding : saved.toList()) {
                assertThat(Fuzzer.inProportion(() -> target.acceptsSaved(finding)))
                        .as("%s", finding)
                        .isFalse();
            }
        }
    }

    @Test
    void tableSeedsHaveEveryPartOfALogAndAreWhole() {
        TableTarget target = new TableTarget();
        assertThat(target.endings()).containsExactlyInAnyOrder(".manifest", ".checkpoint", ".patch", ".marks");
        for (byte seed = 0; seed < target.seedCount(); seed++) {
            assertThat(target.accepts(new byte[] {seed})).as("seed %d", seed).isTrue();
        }
    }

    @Test
    void seedsUseEveryEncodingAndIndexAndSealingKeepsThem() {
        Set<String> used = new HashSet<>();
        for (byte[] seed : SeedFiles.all()) {
            assertThat(new Blocks(seed).edited(new byte[0])).isEqualTo(seed);
            try (StaffaReader reader = FileTarget.open(seed)) {
                reader.verify();
                FileLayout layout = reader.layout();
                layout.indexes().forEach(index -> used.add(index.spec().kind()));
                layout.columns().stream()
                        .flatMap(column -> column.encodings().keySet().stream())
                        .forEach(name -> used.addAll(List.of(name.split("\\+", -1))));
            }
        }
        assertThat(used)
                .contains("dictionary", "difference", "group", "zstd")
                .containsAll(
                        Encodings.FOR_LONGS.stream().map(LongEncoding::name).toList())
                .containsAll(
                        Encodings.FOR_BYTES.stream().map(BytesEncoding::name).toList())
                .containsAll(IndexKinds.ALL.stream().map(IndexKind::name).toList());
    }
}
