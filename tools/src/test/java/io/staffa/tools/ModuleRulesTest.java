package io.staffa.tools;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ModuleRulesTest {
    private static final String FORMAT = "io.staffa.format..";
    private static final String WRITER = "io.staffa.writer..";
    private static final String READER = "io.staffa.reader..";
    private static final String TOOLS = "io.staffa.tools..";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.staffa.format", "io.staffa.writer", "io.staffa.reader", "io.staffa.tools");

    @Test
    void theCoreIsFreeOfHadoop() {
        noClasses()
                .that()
                .resideInAnyPackage(FORMAT, WRITER, READER)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "org.apache.parquet..")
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
                .layer("tools")
                .definedBy(TOOLS)
                .whereLayer("format")
                .mayNotAccessAnyLayer()
                .whereLayer("writer")
                .mayOnlyAccessLayers("format")
                .whereLayer("reader")
                .mayOnlyAccessLayers("format")
                .whereLayer("tools")
                .mayOnlyAccessLayers("format", "writer", "reader")
                .check(PRODUCT);
    }

    @Test
    void theToolsUseOnlyPublicPackages() {
        noClasses()
                .that()
                .resideInAPackage(TOOLS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.staffa.format..internal..", "io.staffa.writer..internal..", "io.staffa.reader..internal..")
                .check(PRODUCT);
    }
}
