package io.staffa.tools;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The modules are released together, so each may use the internal packages of those below it. */
class ModuleRulesTest {
    private static final String FORMAT = "io.staffa.format..";
    private static final String WRITER = "io.staffa.writer..";
    private static final String READER = "io.staffa.reader..";
    private static final String TABLE = "io.staffa.table..";
    private static final String HADOOP = "io.staffa.hadoop..";
    private static final String S3 = "io.staffa.s3..";
    private static final String ARROW = "io.staffa.arrow..";
    private static final String CONVERT = "io.staffa.convert..";
    private static final String SERVICE = "io.staffa.service..";
    private static final String TOOLS = "io.staffa.tools..";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages(
                    "io.staffa.format",
                    "io.staffa.writer",
                    "io.staffa.reader",
                    "io.staffa.table",
                    "io.staffa.hadoop",
                    "io.staffa.s3",
                    "io.staffa.arrow",
                    "io.staffa.convert",
                    "io.staffa.service",
                    "io.staffa.tools");

    @Test
    void theCoreIsFreeOfHadoopAndTheAwsSdk() {
        noClasses()
                .that()
                .resideInAnyPackage(FORMAT, WRITER, READER, TABLE, ARROW)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "org.apache.parquet..", "software.amazon..", "io.netty..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheSparkModuleUsesSpark() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "scala..", "io.staffa.spark..")
                .check(PRODUCT);
    }

    @Test
    void dependenciesPointTowardsTheFormat() {
        layeredArchitecture()
                .consideringOnlyDependenciesInAnyPackage("io.staffa..")
                .layer("format")
                .definedBy(FORMAT)
                .layer("writer")
                .definedBy(WRITER)
                .layer("reader")
                .definedBy(READER)
                .layer("table")
                .definedBy(TABLE)
                .layer("hadoop")
                .definedBy(HADOOP)
                .layer("s3")
                .definedBy(S3)
                .layer("arrow")
                .definedBy(ARROW)
                .layer("convert")
                .definedBy(CONVERT)
                .layer("service")
                .definedBy(SERVICE)
                .layer("tools")
                .definedBy(TOOLS)
                .whereLayer("format")
                .mayNotAccessAnyLayer()
                .whereLayer("writer")
                .mayOnlyAccessLayers("format")
                .whereLayer("reader")
                .mayOnlyAccessLayers("format")
                .whereLayer("table")
                .mayOnlyAccessLayers("format", "writer", "reader")
                .whereLayer("hadoop")
                .mayOnlyAccessLayers("format", "writer", "reader", "table")
                .whereLayer("s3")
                .mayOnlyAccessLayers("format")
                .whereLayer("arrow")
                .mayOnlyAccessLayers("format")
                .whereLayer("convert")
                .mayOnlyAccessLayers("format", "writer", "reader", "table", "arrow")
                .whereLayer("service")
                .mayOnlyAccessLayers("format", "writer", "reader", "table", "convert")
                .whereLayer("tools")
                .mayOnlyAccessLayers(
                        "format", "writer", "reader", "table", "hadoop", "s3", "arrow", "convert", "service")
                .check(PRODUCT);
    }

    /** Other commands then start without loading these libraries. */
    @ParameterizedTest
    @ValueSource(strings = {"arrow", "orc"})
    void aFormatsLibraryStaysInItsPackages(String format) {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.staffa.." + format + "..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache." + format + "..")
                .check(PRODUCT);
    }

    /** Users must be able to name every type that the API hands them or asks of them. */
    @Test
    void theApiShowsNoInternalType() {
        List<String> leaks = PRODUCT.stream()
                .filter(type -> !type.getPackageName().startsWith("io.staffa.tools")
                        && !isInternal(type)
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                        && member.getAllInvolvedRawTypes().stream().anyMatch(ModuleRulesTest::isInternal))
                .map(JavaMember::getFullName)
                .toList();
        assertThat(leaks).isEmpty();
    }

    /** The table benchmark is let off: it forges a manifest of more files than it could write, and reads them singly. */
    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs", "benchmarks/src/main", "benchmarks/spark/src/main"})
    void examplesAndBenchmarksImportOnlyTheApi(String place) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("..", place))) {
            assertThat(files.filter(file -> file.toString().matches(".*\\.(java|md)")
                            && !file.getParent().endsWith("benchmarks/tables")))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content(UTF_8)
                            .doesNotContainPattern("import (static )?io\\.staffa\\.\\w+\\.internal"));
        }
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().matches("io\\.staffa\\..*\\binternal\\b.*");
    }
}
