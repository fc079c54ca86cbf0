package dev.skep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/// Holds the imports to the one direction that `docs/architecture.md` draws.
class LayeringTest {
    /// From the top. A package, with its subpackages, imports only from the rows below its own.
    private static final List<List<String>> ROWS = List.of(
            List.of("cli", "jdbc", "testing"),
            List.of(""),
            List.of("command", "sandbox"),
            List.of("planner", "scheduler"),
            List.of("analyzer", "operator"),
            List.of("plan", "commit", "session"),
            List.of("format", "catalog"),
            List.of("function", "layout", "syntax"),
            List.of("vector", "predicate", "storage"),
            List.of("type", "setting", "memory", "plugin"),
            List.of("error"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(Warehouse.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void packagesImportOnlyFromRowsBelow() {
        var violations = new TreeSet<String>();
        CLASSES.stream()
                .filter(origin -> isEngine(origin.getPackageName()))
                .flatMap(origin -> origin.getDirectDependenciesFromSelf().stream())
                .filter(dependency -> isEngine(dependency.getTargetClass().getPackageName()))
                .forEach(dependency -> {
                    String from = layer(dependency.getOriginClass().getPackageName());
                    String to = layer(dependency.getTargetClass().getPackageName());
                    if (!from.equals(to) && row(to) <= row(from)) {
                        violations.add(dependency.getOriginClass().getName() + " -> "
                                + dependency.getTargetClass().getName());
                    }
                });
        assertThat(violations).isEmpty();
    }

    @Test
    void onlyTheAnalyzerAndThePlannerSeeCalcite() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.skep.analyzer..", "dev.skep.planner..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.calcite..")
                .check(CLASSES);
    }

    @Test
    void onlyFormatsSeeTrino() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.skep.format..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.trino..")
                .check(CLASSES);
    }

    @Test
    void thereIsNoGlobalVariable() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(CLASSES);
    }

    private static boolean isEngine(String packageName) {
        return (packageName + ".").startsWith("dev.skep.");
    }

    private static String layer(String packageName) {
        return packageName.replaceFirst("dev\\.skep\\.?(\\w*).*", "$1");
    }

    private static int row(String layer) {
        return ROWS.indexOf(ROWS.stream()
                .filter(row -> row.contains(layer))
                .findFirst()
                .orElseThrow(() -> new AssertionError("dev.skep." + layer + " has no row")));
    }
}
