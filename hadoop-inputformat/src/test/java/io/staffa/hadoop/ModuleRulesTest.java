package io.staffa.hadoop;

import io.staffa.testdata.AdapterRules;
import org.junit.jupiter.api.Test;

class ModuleRulesTest {
    @Test
    void usesOnlyThePublicApiAndHasNoCycle() {
        AdapterRules.check("io.staffa.hadoop");
    }
}
