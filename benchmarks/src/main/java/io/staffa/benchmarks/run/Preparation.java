package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.Trial;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.workload.ArraySession;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Generates the table, and makes from it the expected answers and the contenders' files, timing the writes. */
final class Preparation {
    private static final double WARM_UP_SCALE = 0.1;
    private static final int WRITES_OF_QUICK_WRITERS = 3;
    private static final double QUICK_WRITE_MILLIS = 3000;

    private final Settings settings;
    private final DataFolder folder;
    private final Results results;
    private final Consumer<String> progress;

    Preparation(Settings settings, Results results, Consumer<String> progress) {
        this.settings = settings;
        this.folder = settings.folder();
        this.results = results;
        this.progress = progress;
    }

    void run() throws Exception {
        List<Workload> workloads = settings.workloads().stream()
                .map(Workload::base)
                .distinct()
                .filter(workload -> isNeeded(folder.answers(workload)))
                .toList();
        Map<Path, FileRecipe> recipes = new LinkedHashMap<>();
        settings.contenders().stream()
                .flatMap(this::files)
                .sorted(Comparator.comparingInt(recipe -> recipe.order().size()))
                .forEach(recipe -> recipes.putIfAbsent(folder.file(recipe), recipe));
        recipes.keySet().removeIf(file -> !isNeeded(file));
        if (workloads.isEmpty() && recipes.isEmpty()) {
            return;
        }

        progress.accept("Generating lineitem at scale " + folder.scale());
        LineItems data = new LineItems(folder.scale());
        LineItems warmUp = new LineItems(Math.min(folder.scale(), WARM_UP_SCALE));
        Map<List<Column>, LineItems> byOrder = new HashMap<>(Map.of(List.of(), data));
        try (ScratchFolder scratch = folder.scratch()) {
            saveAnswers(workloads, data, scratch.path().resolve("answers"));
            for (FileRecipe recipe : recipes.values()) {
                progress.accept("Writing " + recipe.fileName());
                Path file = scratch.path().resolve(recipe.fileName());
                if (isTimed(recipe)) {
                    recipe.writer().write(warmUp, file);
                    results.add(Results.WRITE, recipe.author(), timeWrites(recipe, data, file));
                } else {
                    recipe.writer().write(byOrder.computeIfAbsent(recipe.order(), data::sortedBy), file);
                }
                Files.move(file, folder.file(recipe), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private Stream<FileRecipe> files(Contender contender) {
        boolean isMeasured =
                settings.keys().contains(Results.SIZE) || settings.keys().contains(Results.WRITE);
        return Stream.concat(
                isMeasured ? Stream.of(contender.file()) : Stream.empty(),
                settings.trials(contender).values().stream().map(Trial::file));
    }

    private boolean isNeeded(Path file) {
        return !settings.reuse() || !Files.exists(file);
    }

    private boolean isTimed(FileRecipe recipe) {
        return settings.keys().contains(Results.WRITE)
                && settings.contenders().stream()
                        .anyMatch(contender -> contender.name().equals(recipe.author()));
    }

    private void saveAnswers(List<Workload> workloads, LineItems data, Path scratchFile) throws Exception {
        try (Session oracle = new ArraySession(data)) {
            for (Workload workload : workloads) {
                Answers.compute(workload, oracle, folder.scale(), data.rowCount())
                        .save(scratchFile);
                Files.move(scratchFile, folder.answers(workload), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    private double timeWrites(FileRecipe recipe, LineItems data, Path file) throws Exception {
        double first = timeWrite(recipe, data, file);
        int writes = settings.writes().orElse(first < QUICK_WRITE_MILLIS ? WRITES_OF_QUICK_WRITERS : 1);
        DoubleStream.Builder times = DoubleStream.builder().add(first);
        for (int i = 1; i < writes; i++) {
            times.add(timeWrite(recipe, data, file));
        }
        return Rounds.median(times.build());
    }

    private static double timeWrite(FileRecipe recipe, LineItems data, Path file) throws Exception {
        Files.delete(file);
        // No writer pays for the garbage of the one before.
        System.gc();
        return Rounds.millis(() -> recipe.writer().write(data, file));
    }
}
