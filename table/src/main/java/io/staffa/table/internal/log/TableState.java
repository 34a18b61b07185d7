package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.reader.IoStats;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.Snapshot;
import io.staffa.table.internal.query.Catalog;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One version of a table, open for queries. It owns its manifest. */
public final class TableState implements Catalog {
    private final Log log;
    private final Manifest manifest;
    private final Contents contents;
    private final LogSplits splits;

    public TableState(Manifest manifest) {
        this.manifest = manifest;
        this.contents = manifest.contents();
        this.log = contents.log();
        this.splits = new LogSplits(contents);
    }

    /** Returns null where there is no table. */
    public static @Nullable TableState newest(Log log) {
        Call<Boolean> isFolder = new Call<>(log, asked -> asked.isFolder(asked.root()));
        Call<Boolean> hasLog = new Call<>(log, asked -> asked.isFolder(asked.folder()));
        Call<Boolean> hasNoStrays = log.checkStrays();
        long hint = log.hint();
        if (hint == 0 && !(isFolder.answer() && hasLog.answer())) {
            return null;
        }
        Manifest manifest = log.openNewest(hint);
        try {
            var unused = hasNoStrays.answer();
            if (manifest == null) {
                throw log.noCommit();
            }
            return new TableState(manifest);
        } catch (RuntimeException e) {
            if (manifest != null) {
                manifest.close();
            }
            throw e;
        }
    }

    public Contents contents() {
        return contents;
    }

    public History history() {
        return new History(log);
    }

    @Override
    public Schema schema() {
        return splits.schema();
    }

    @Override
    public SplitSource splits() {
        return splits;
    }

    @Override
    public Predicate<FileIdentity> membership() {
        // A table never uses a name twice.
        Set<String> names = contents.fileNames();
        return file -> names.contains(Log.nameOf(file.location()));
    }

    @Override
    public Optional<Snapshot> snapshot() {
        ManifestHeader header = manifest.header();
        return Optional.of(new Snapshot(
                header.number(),
                header.version().committed(),
                contents.layout().toOptions().retention(header.lineage().retention())));
    }

    @Override
    public List<String> unreferencedFiles() {
        return new Litter(log).unreferenced();
    }

    @Override
    public void verify() {
        manifest.verifyFiles();
        int[] positions = splits.everyFile();
        contents.check(
                Arrays.stream(positions).mapToObj(contents::nameOf).distinct().count() == positions.length,
                "it names a file twice");
        Totals sum = Arrays.stream(positions)
                .mapToObj(splits::split)
                .map(file -> file.fileTotals()
                        .withRows(file.fileTotals().rows() - file.deleted().count()))
                .reduce(Totals.NONE, Totals::plus);
        contents.check(sum.equals(contents.totals()), "its header disagrees with its files");
        contents.bloomFiles().forEach(splits.blooms()::verify);
        // A lost commit that wrote files shows by those, which is more use.
        long lost = log.lostVersion();
        LogFiles.check(
                lost == 0 || !unreferencedFiles().isEmpty(),
                log.manifestFile(lost),
                "it was committed, but is missing. A vacuum with no retention gives that commit up");
    }

    @Override
    public void verify(int position, StaffaReader file) {
        new EntryCheck(contents, position, contents.entries(position).get(0), file).run(splits.blooms());
    }

    @Override
    public IoStats ioStats() {
        IoStats own = manifest.ioStats();
        FileBlooms blooms = splits.blooms();
        return new IoStats(
                own.bytesTotal(), own.bytesRead() + blooms.bytesRead.sum(), own.readCalls() + blooms.readCalls.sum());
    }

    @Override
    public void close() {
        manifest.close();
    }
}
