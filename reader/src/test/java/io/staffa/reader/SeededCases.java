package io.staffa.reader;

import io.staffa.testdata.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.BeforeTry;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/**
 * The base of properties whose every choice comes from one seed, through {@link Dice}. A failure prints that seed.
 *
 * <ul>
 *   <li>{@code -Dstaffa.soak=20} runs twenty times the tries;
 *   <li>{@code -Dstaffa.seed=7} runs another series of cases;
 *   <li>{@code -Dstaffa.case=SEED} runs only the case that failed.
 * </ul>
 */
@AddLifecycleHook(value = SeededCases.Settings.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
abstract class SeededCases {
    private static final Long ONLY_CASE = Long.getLong("staffa.case");

    /** Empty at the start of each try. */
    Path folder;

    @Provide
    Arbitrary<Long> seeds() {
        return ONLY_CASE == null ? Arbitraries.randomValue(Random::nextLong) : Arbitraries.just(ONLY_CASE);
    }

    @BeforeTry
    void createFolder() throws IOException {
        folder = Files.createTempDirectory("staffa-test");
    }

    @AfterTry
    void removeFolder() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    static final class Settings implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
                throws Throwable {
            PropertyAttributes attributes = context.attributes();
            attributes.setSeed(System.getProperty("staffa.seed", "1"));
            attributes.setTries(attributes.tries().orElseThrow() * Integer.getInteger("staffa.soak", 1));
            return property.execute();
        }
    }
}
