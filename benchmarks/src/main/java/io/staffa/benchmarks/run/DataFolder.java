package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where the files and expected answers of one scale lie. Each scale has a subfolder, so that none is taken for another.
 */
public record DataFolder(Path root, double scale) {
    public Path path() {
        return root.resolve(
                "lineitem-" + BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString());
    }

    Path file(FileRecipe recipe) {
        return path().resolve(recipe.fileName());
    }

    Path answers(Workload workload) {
        return path().resolve(workload.base().key() + ".answers");
    }

    /**
     * Returns a scratch folder. Files are made there and then moved, so that an interrupted run leaves none to reuse.
     */
    public ScratchFolder scratch() throws IOException {
        return ScratchFolder.in(Files.createDirectories(path()));
    }
}
