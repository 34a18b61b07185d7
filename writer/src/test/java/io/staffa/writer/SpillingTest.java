package io.staffa.writer;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.staffa.format.Schema;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillingTest {
    private static final int ROWS = 200_000;

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void runsHoldManyRowsEachAndNoDescriptors(@TempDir Path folder, @TempDir Path spills) throws IOException {
        UnixOperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(UnixOperatingSystemMXBean.class);
        WriterOptions options =
                WriterOptions.defaults().sortBy("id").memoryBudget(1).spillFolder(spills);
        try (StaffaWriter writer = StaffaWriter.create(folder.resolve("file"), Schema.parse("id INT"), options)) {
            long descriptors = system.getOpenFileDescriptorCount();
            for (int id = ROWS; id > 0; id--) {
                writer.writeRow(id);
            }
            try (Stream<Path> paths = Files.walk(spills)) {
                assertThat(paths.filter(Files::isRegularFile).count()).isBetween(50L, ROWS / 1000L);
            }
            assertThat(system.getOpenFileDescriptorCount()).isLessThan(descriptors + 20);
            writer.abort();
        }
    }
}
