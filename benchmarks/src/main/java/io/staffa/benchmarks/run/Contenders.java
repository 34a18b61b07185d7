package io.staffa.benchmarks.run;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.duckdb.DuckDbOnParquet;
import io.staffa.benchmarks.contender.duckdb.DuckDbTable;
import io.staffa.benchmarks.contender.orc.OrcPeer;
import io.staffa.benchmarks.contender.parquet.ParquetPeer;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.contender.vortex.VortexPeer;
import java.util.List;

/** Every contender that runs on this platform, in the order of the report. */
public final class Contenders {
    private Contenders() {}

    public static List<Contender> all() {
        ParquetPeer parquet = ParquetPeer.defaults("parquet-default");
        ParquetPeer parquetLookups = ParquetPeer.lookups("parquet-lookup", 8192, 512);
        List<Contender> all = List.of(
                new StaffaContender(StaffaContender.DEFAULT_NAME, List.of()),
                new StaffaContender("staffa-no-superword", List.of("-XX:-UseSuperWord")),
                parquet,
                parquet.readAtPageLevel("parquet-pages"),
                ParquetPeer.compact("parquet-compact"),
                parquetLookups,
                ParquetPeer.lookups("parquet-lookup-128", 8192, 128),
                OrcPeer.defaults("orc-default"),
                OrcPeer.compact("orc-compact"),
                OrcPeer.lookups("orc-lookup", 16_000, 8192),
                new VortexPeer(VortexPeer.NAME, VortexPeer.Decimals.TYPED),
                new VortexPeer("vortex-longs", VortexPeer.Decimals.LONGS),
                new DuckDbOnParquet("duckdb-parquet-default", parquet.file()),
                new DuckDbOnParquet("duckdb-parquet-lookup", parquetLookups.file()),
                new DuckDbTable(DuckDbTable.DEFAULT_NAME, DuckDbTable.Indexes.NONE),
                new DuckDbTable("duckdb-art", DuckDbTable.Indexes.ART));
        return all.stream()
                .filter(contender -> !(contender instanceof VortexPeer) || VortexPeer.isSupported())
                .toList();
    }

    static Contender named(String name) {
        return all().stream()
                .filter(contender -> contender.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
