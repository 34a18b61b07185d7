package io.staffa.service.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.StaffaException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresAddressTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ann:hunter2@localhost/db",
                "postgresql://ann:hunter2@/x@localhost/db",
                "postgresql://ann@localhost/db?password=hunter2",
                "postgresql://ann@localhost/db?sslpassword=hunter2",
                "postgresql://ann@localhost/db?pass%77ord=hunter2",
                "host=localhost password=hunter2",
                "postgresql://ann:hunter2",
                "postgresql://hunter2%zz@localhost/db",
                "postgresql://localhost:99999/hunter2"
            })
    void refusesAUrlWithoutShowingIt(String url) {
        assertThatThrownBy(() -> new PostgresAddress(url, Map.of()))
                .isInstanceOf(StaffaException.class)
                .hasNoCause()
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void takesWhatTheUrlLacksFromTheEnvironment() {
        assertThat(new PostgresAddress("postgres://[::1]/a%20b+c?sslmode=require", Map.of("PGPORT", "6000")))
                .hasToString("[::1]:6000/a b+c");
        assertThat(new PostgresAddress("postgresql://ann@localhost/db", Map.of()))
                .hasToString("localhost:5432/db");
    }
}
