package io.staffa.benchmarks.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The figures of a run, by key and contender: bytes under {@link #SIZE}, and milliseconds under every other key. */
public final class Results {
    public static final String SIZE = "size";
    public static final String WRITE = "write";

    private final List<String> keys;
    private final Map<String, Map<String, Number>> figures = new HashMap<>();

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
        return descriptions;
    }

    public void add(String key, String contender, Number figure) {
        figures.computeIfAbsent(key, absent -> new LinkedHashMap<>()).put(contender, figure);
    }

    public void writeJson(Path file) throws IOException {
        Files.writeString(
                file, new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(rows()) + "\n");
    }

    /** Returns each contender's figure for every key that has any. */
    Map<String, Map<String, Number>> rows() {
        Map<String, Map<String, Number>> rows = new LinkedHashMap<>();
        keys.stream().filter(figures::containsKey).forEach(key -> rows.put(key, figures.get(key)));
        return rows;
    }
}
