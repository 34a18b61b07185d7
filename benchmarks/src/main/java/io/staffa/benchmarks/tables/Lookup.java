package io.staffa.benchmarks.tables;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.ArraySession;
import io.staffa.benchmarks.workload.Probe;
import io.staffa.benchmarks.workload.Session;
import io.staffa.format.Filter;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A search for whole rows: one by its sort key, or all those of a part. */
enum Lookup {
    KEY(Column.ORDER_KEY, 500),
    PART(Column.PART_KEY, 20);

    final Column column;
    private final int probeCount;

    Lookup(Column column, int probeCount) {
        this.column = column;
        this.probeCount = probeCount;
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    Filter filter(long value) {
        Filter equal = Filter.equal(column.columnName(), value);
        return this == KEY ? Filter.and(equal, Filter.equal(Column.LINE_NUMBER.columnName(), 1)) : equal;
    }

    long checksum(Session session, long value) throws Exception {
        return this == KEY ? session.lookupOrder(value) : session.lookupPart(value);
    }

    long checksum(Scan scan, long value) {
        try (Result rows = scan.filter(filter(value)).execute()) {
            return StaffaContender.checksum(rows.toBatch());
        }
    }

    /** Saves the values of some random rows, with their answers. */
    void writeProbes(LineItems data, Path folder) throws Exception {
        Session oracle = new ArraySession(data);
        Random random = new Random(1);
        List<Probe> probes = new ArrayList<>();
        while (probes.size() < probeCount) {
            long value = data.numbers(column)[random.nextInt(data.rowCount())];
            probes.add(new Probe(value, checksum(oracle, value)));
        }
        new ObjectMapper().writeValue(folder.resolve(key() + ".json").toFile(), probes);
    }

    List<Probe> readProbes(Path folder) throws IOException {
        return new ObjectMapper().readValue(folder.resolve(key() + ".json").toFile(), new TypeReference<>() {});
    }
}
