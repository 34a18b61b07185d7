package io.staffa.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** What one in-process command printed and returned. */
record Run(int exitCode, String out, String err) {
    static Run staffa(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Main.run(Arrays.stream(arguments).map(Object::toString).toList(), out, err);
        return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Returns stdout, after checking that the command succeeded. */
    String output() {
        assertThat(exitCode).as(err).isZero();
        return out;
    }

    /** Returns stderr, after checking that the command failed with one line and no data. */
    String failure() {
        assertThat(exitCode).as(out + err).isEqualTo(1);
        assertThat(out).isEmpty();
        assertThat(err).startsWith("staffa: ").hasLineCount(1);
        return err;
    }

    /** Returns stderr, after checking that the usage was refused. */
    String usageError() {
        assertThat(exitCode).as(out + err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err).contains("--help").doesNotContain("\tat ");
        return err;
    }
}
