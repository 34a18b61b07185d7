package io.staffa.benchmarks.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.real.DataSet;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The figures of a run, by key and contender. Sizes are in bytes, and times in milliseconds. */
public final class Results {
    public static final String SIZE = "size";
    public static final String WRITE = "write";
    /** Added to a workload's key: the bytes that a call reads. */
    public static final String BYTES = ".bytes";
    /** Added to a workload's key: the read calls that a call makes. */
    public static final String CALLS = ".calls";
    /** Added to a job's key: the tasks that it starts. */
    public static final String TASKS = ".tasks";
    /** Added to a workload's key: the size of a file that is written for it alone. */
    public static final String FILE_SIZE = ".size";
    /** Added to a workload's key: the size of the index that is built for it. */
    public static final String INDEX_SIZE = ".index-size";

    private final List<String> keys;
    private final Map<String, Map<String, Number>> figures = new LinkedHashMap<>();

    /** Starts empty results, which will list their keys as they come. */
    public Results() {
        this(List.of());
    }

    /** Starts empty results, which will list these keys in this order. */
    public Results(List<String> keys) {
        this.keys = keys;
    }

    /** Returns every key that a run can measure, in order, with a few words on each. */
    public static Map<String, String> descriptions() {
        Map<String, String> descriptions = new LinkedHashMap<>();
        descriptions.put(SIZE, "MB");
        descriptions.put(WRITE, "from memory");
        for (Workload workload : Workload.values()) {
            descriptions.put(workload.key(), workload.description());
        }
        for (DataSet set : DataSet.values()) {
            descriptions.put(set.key(), "MB, " + set.fileName() + " sorted");
        }
        return descriptions;
    }

    public void add(String key, String contender, Number figure) {
        figures.computeIfAbsent(key, absent -> new LinkedHashMap<>()).put(contender, figure);
    }

    public void writeJson(Path file) throws IOException {
        Files.writeString(
                file, new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(rows()) + "\n");
    }

    List<String> keys() {
        return keys;
    }

    public Map<String, Number> row(String key) {
        return figures.getOrDefault(key, Map.of());
    }

    /** Returns each contender's figure for every key that has any. */
    private Map<String, Map<String, Number>> rows() {
        if (keys.isEmpty()) {
            return figures;
        }
        Map<String, Map<String, Number>> rows = new LinkedHashMap<>();
        keys.stream()
                .flatMap(key -> Stream.of("", BYTES, CALLS, TASKS, FILE_SIZE, INDEX_SIZE)
                        .map(key::concat))
                .filter(figures::containsKey)
                .forEach(key -> rows.put(key, figures.get(key)));
        return rows;
    }
}
