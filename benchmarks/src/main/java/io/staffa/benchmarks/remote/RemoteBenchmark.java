package io.staffa.benchmarks.remote;

import com.google.common.base.Suppliers;
import io.staffa.benchmarks.contender.RemoteContender;
import io.staffa.benchmarks.contender.parquet.RemoteParquet;
import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.benchmarks.contender.staffa.RemoteStaffa;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.report.Results;
import io.staffa.benchmarks.run.ChildJvm;
import io.staffa.benchmarks.run.DataFolder;
import io.staffa.benchmarks.run.KeptData;
import io.staffa.benchmarks.workload.Probe;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.RemoteQuery;
import io.staffa.benchmarks.workload.Session;
import io.staffa.s3.S3Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;

/** One run on S3. Each contender's file or table in turn is copied to a bucket, and read through the same client. */
public record RemoteBenchmark(
        Network network,
        List<RemoteContender> chosen,
        List<RemoteWork> works,
        int threads,
        double roundSeconds,
        Consumer<String> progress) {
    /** Staffa's file then has about 240 MB. */
    public static final double SCALE = 2;

    private record Copy(RemoteContender contender, Layout layout, Path folder, List<RemoteWork> works) {}

    private record Prepared(Probes probes, List<Copy> copies) {}

    public static List<RemoteContender> contenders() {
        RemoteParquet compact = RemoteParquet.compact("parquet-compact");
        // The Bloom filter of so many rows just fits 128 KiB.
        RemoteParquet balanced = RemoteParquet.balanced("parquet-balanced", 100_000, 4096);
        RemoteParquet lookups = RemoteParquet.lookups("parquet-lookup", 8192, 512);
        return List.of(
                new RemoteStaffa(false),
                new RemoteStaffa(true),
                compact,
                balanced,
                lookups,
                compact.planned(query -> true),
                balanced.planned(query -> true),
                lookups.planned(query -> query.isBySortKey() || query == RemoteQuery.PART));
    }

    public Results run(DataFolder folder, boolean reuse) throws Exception {
        Prepared prepared = prepare(folder, reuse);
        Results results = new Results();
        // As S3Storage does for its own client, as the JDK otherwise keeps only 5 idle connections.
        System.setProperty("http.maxConnections", "64");
        try (Link link = new Link(UrlConnectionHttpClient.create());
                S3Client client = Bucket.client(link)) {
            progress.accept("Warming the server up");
            ChildJvm.touchYoungGeneration();
            ServerSpeed.measure(client, roundSeconds);
            for (Copy copy : prepared.copies()) {
                try (Bucket bucket = Bucket.create(client)) {
                    measure(copy, bucket, prepared.probes(), new Meter(link, network, roundSeconds), results);
                }
            }
            // Only now, as the first figures are those of a JIT at work.
            RemoteReport.add(results, ServerSpeed.measure(client, roundSeconds));
        }
        return results;
    }

    private Prepared prepare(DataFolder folder, boolean reuse) throws Exception {
        KeptData kept = new KeptData(folder.path().resolve("remote"), reuse, progress);
        Supplier<LineItems> data = Suppliers.memoize(() -> new LineItems(folder.scale()));
        Probes probes = new Probes(kept.folder("answers", fresh -> new Probes(fresh).write(data.get())));
        List<Copy> copies = new ArrayList<>();
        for (Layout layout : List.of(Layout.FILE, RemoteWork.TABLE)) {
            for (RemoteContender contender : chosen) {
                List<RemoteWork> own = works.stream()
                        .filter(work -> work.layout().equals(layout) && work.isFor(contender))
                        .toList();
                if (!own.isEmpty()) {
                    Path files = kept.folder(
                            contender.filesName() + "-" + layout.name(),
                            fresh -> contender.write(data.get(), fresh, layout.files()));
                    copies.add(new Copy(contender, layout, files, own));
                }
            }
        }
        return new Prepared(probes, copies);
    }

    private void measure(Copy copy, Bucket bucket, Probes probes, Meter meter, Results results) throws Exception {
        String name = copy.contender().name();
        int files = copy.layout().files();
        progress.accept("Reading the " + copy.layout().name() + " of " + name);
        results.add(RemoteReport.sizeKey(copy.layout()), name, bucket.upload(copy.folder()));
        // No query pays for moving the server's objects to the old generation.
        System.gc();
        RemoteContender.Opener opener = copy.contender().opener(bucket.client(), bucket.name(), copy.folder(), files);
        for (RemoteWork work : copy.works()) {
            RemoteQuery query = work.query();
            Meter.Call call = query == null
                    ? new Appends(new S3Storage(bucket.client()), RemoteStaffa.location(bucket.name(), files))
                    : call(query, opener, probes);
            Meter.Figures figures = meter.measure(call);
            progress.accept("  " + work.key() + ": " + figures.summary());
            RemoteReport.add(results, work, name, figures);
            if (query == RemoteQuery.TWO_COLUMNS && copy.contender() instanceof RemoteStaffa) {
                results.add(
                        work.key() + RemoteReport.NEEDED,
                        name,
                        RemoteStaffa.bytesOf(Queries.TWO_COLUMNS, copy.folder()));
            }
        }
    }

    private Meter.Call call(RemoteQuery query, RemoteContender.Opener opener, Probes probes) throws IOException {
        List<Probe> asked = probes.of(query);
        if (query.followsKey()) {
            List<Probe> firstKeys = probes.of(RemoteQuery.KEY);
            return (number, timer) -> {
                try (Session session = opener.open()) {
                    ask(session, RemoteQuery.KEY, firstKeys, number);
                    timer.time(() -> ask(session, query, asked, number));
                }
            };
        }
        return (number, timer) -> timer.time(() -> {
            try (Session session = opener.open()) {
                ask(session, query, asked, number);
            }
        });
    }

    private void ask(Session session, RemoteQuery query, List<Probe> probes, int number) throws Exception {
        Probe probe = probes.get(number % probes.size());
        probe.check(query.checksum(session, probe.value(), threads));
    }
}
