package io.staffa.service;

import io.staffa.testdata.AdapterRules;
import org.junit.jupiter.api.Test;

class ModuleRulesTest {
    @Test
    void usesOnlyThePublicApiAndHasNoCycles() {
        AdapterRules.check("io.staffa.service");
    }
}
