package io.staffa.hive;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import io.staffa.format.Geometries;
import io.staffa.reader.StaffaReader;
import java.io.IOException;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class JarTest {
    private static final String JAR = "target/staffa-hive.jar";

    private static String source(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath();
    }

    @Test
    void theTestsRunOnTheJarAndHivesOwnLibraries() {
        assertThat(source(StaffaSerDe.class)).endsWith(JAR);
        assertThat(source(StaffaReader.class)).endsWith(JAR);
        assertThat(source(Zstd.class)).contains("hive-exec");
    }

    @Test
    void holdsNoClassThatHiveCouldHaveToo() throws IOException {
        try (JarFile jar = new JarFile(JAR)) {
            assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("io/staffa/"));
        }
    }

    @Test
    void bringsItsOwnJts() throws ReflectiveOperationException {
        Object point = Geometries.class.getMethod("parse", String.class).invoke(null, "POINT (1 2)");
        assertThat(point).hasToString("POINT (1 2)");
        assertThat(source(point.getClass())).endsWith(JAR);
    }
}
