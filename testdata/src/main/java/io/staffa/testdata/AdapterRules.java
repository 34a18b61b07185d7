package io.staffa.testdata;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;

/** What holds for the main code of a module that a stranger could have written. Its tests must bring ArchUnit. */
public final class AdapterRules {
    private AdapterRules() {}

    /** Fails if the code under a package uses another module's internals, or its packages form a cycle. */
    public static void check(String root) {
        JavaClasses module = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages(root);
        noClasses()
                .should()
                .dependOnClassesThat(resideInAPackage("io.staffa..internal..").and(resideOutsideOfPackage(root + "..")))
                .check(module);
        slices().matching("io.staffa.(**)").should().beFreeOfCycles().check(module);
    }
}
