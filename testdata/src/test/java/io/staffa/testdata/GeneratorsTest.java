package io.staffa.testdata;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.TypeKind;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GeneratorsTest {
    private static Dataset dataset(long seed) {
        Dice dice = new Dice(seed);
        return RandomData.dataset(dice, RandomData.schema(dice), RandomData.rowCount(dice, 50, 200));
    }

    @Test
    void theSeedDecidesTheRows() {
        assertThat(dataset(1).firstDifference(dataset(1))).isEmpty();
        assertThat(dataset(1).firstDifference(dataset(2))).isPresent();
    }

    @Test
    void valuesOfEveryKindFitTheirTypesExactly() {
        Set<TypeKind> kinds = EnumSet.noneOf(TypeKind.class);
        for (int seed = 0; seed < 300; seed++) {
            Dataset data = dataset(seed);
            data.schema().fields().forEach(field -> kinds.add(field.type().kind()));
            assertThat(data.firstDifference(Dataset.of(data.schema(), data.toBatch())))
                    .as("seed %d", seed)
                    .isEmpty();
        }
        assertThat(kinds).containsExactlyElementsOf(EnumSet.range(TypeKind.BOOLEAN, TypeKind.TIMESTAMPTZ));
    }

    @Test
    void filtersTakeEveryFormAndManyKeepSomeRowsButNotAll() {
        Set<Class<?>> forms = new HashSet<>();
        int tries = 1000;
        int selective = 0;
        for (int seed = 0; seed < tries; seed++) {
            Dataset data = dataset(seed);
            Filter filter = new RandomFilters(new Dice(-seed), data).filter();
            forms.add(filter.getClass());
            int kept = data.filter(filter).rowCount();
            selective += kept > 0 && kept < data.rowCount() ? 1 : 0;
        }
        // These schemas have no geometry, whose filters have an oracle of their own.
        assertThat(forms)
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(Filter.class.getPermittedSubclasses())
                        .filter(form -> form != Filter.Spatial.class)
                        .toList());
        assertThat(selective).isGreaterThan(tries / 3);
    }
}
