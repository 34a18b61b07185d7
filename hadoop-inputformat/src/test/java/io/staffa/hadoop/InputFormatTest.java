package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.InvalidFileException;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.test.GenericTestUtils;
import org.junit.jupiter.api.Test;

class InputFormatTest {
    private static final WriterOptions SORTED = WriterOptions.defaults().sortBy("id");

    @Test
    void aSelectiveJobHasFewerTasksAndReadsUnderFivePercent() throws Exception {
        Dataset all = Cluster.rows(0, 1_000_000);
        for (int file = 0; file < 2; file++) {
            Cluster.write(
                    "/selective/" + file,
                    all.slice(file * 500_000L, (file + 1) * 500_000L),
                    SORTED.blockletRows(50_000));
        }
        long total = Cluster.HDFS
                .getFileSystem()
                .getContentSummary(new Path("/selective"))
                .getLength();
        Job full = Cluster.job("/selective");
        full.setInputFormatClass(StaffaBatchInputFormat.class);
        assertThat(splits(full)).hasSizeGreaterThan(6);
        assertThat(splits(full).get(0).getLocations()).isNotEmpty();
        assertThat(Cluster.collect(full).equals(all.rows())).isTrue();
        assertThat(count(full, StaffaCounter.BLOCKLETS_READ)).isEqualTo(20);
        assertThat(count(full, StaffaCounter.BLOCKLETS_SKIPPED)).isZero();

        Job job = Cluster.job("/selective");
        StaffaInput.filter(job.getConfiguration(), Filter.between("id", 620_000, 620_999));
        assertThat(splits(job)).hasSize(1);
        long before = Cluster.bytesRead();
        assertThat(Cluster.collect(job)).isEqualTo(all.slice(620_000, 621_000).rows());
        assertThat(Cluster.bytesRead() - before).isBetween(1L, total / 20);
        assertThat(count(job, StaffaCounter.BLOCKLETS_READ)).isEqualTo(1);
        assertThat(count(job, StaffaCounter.BLOCKLETS_SKIPPED)).isEqualTo(19);
        assertThat(count(job, StaffaCounter.BYTES_SKIPPED)).isBetween(total * 95 / 100, total);
    }

    @Test
    void smallFilesShareATaskAndKeepTheirPartitionsAndColumns() throws Exception {
        Cluster.write("/parts/day=a/f", Cluster.rows(0, 2), SORTED);
        Cluster.write("/parts/day=b/f", Cluster.rows(2, 2), SORTED);
        Cluster.write("/parts/day=c/f", Dataset.generate("id INT", 1, i -> Dataset.row(4)), SORTED);
        Job job = Cluster.job("/parts");
        StaffaInput.select(job.getConfiguration(), "id", "day", "city");
        StaffaInput.filter(job.getConfiguration(), Filter.notEqual("day", "a"));
        assertThat(splits(job)).hasSize(1);
        assertThat(Cluster.collect(job))
                .isEqualTo(List.of(
                        Dataset.row(2L, "b", null), Dataset.row(3L, "b", "city 1"), Dataset.row(4L, "c", null)));
        StaffaInput.select(job.getConfiguration(), "town");
        assertThatThrownBy(() -> splits(job)).hasMessageContaining("no column \"town\"");
    }

    static final class NoText implements PathFilter {
        @Override
        public boolean accept(Path path) {
            return !path.getName().endsWith(".txt");
        }
    }

    @Test
    void honoursWildcardsAndPathFiltersAndTakesAnEmptyFolder() throws Exception {
        Cluster.write("/wild/a/f", Cluster.rows(0, 3), SORTED);
        Cluster.HDFS.getFileSystem().createNewFile(new Path("/wild/_SUCCESS"));
        Cluster.HDFS.getFileSystem().createNewFile(new Path("/wild/a/notes.txt"));
        Cluster.HDFS.getFileSystem().mkdirs(new Path("/wild/empty"));
        Job job = Cluster.job("/wild/*");
        FileInputFormat.setInputPathFilter(job, NoText.class);
        assertThat(Cluster.collect(job)).isEqualTo(Cluster.rows(0, 3).rows());
        assertThat(Cluster.collect(Cluster.job("/wild/empty"))).isEmpty();
        assertThatThrownBy(() -> splits(Cluster.job("/wild/none"))).hasMessageContaining("/wild/none");
    }

    @Test
    void aCutAtAnyByteGivesEachRowOnce() throws Exception {
        Dataset data = Cluster.rows(0, 9);
        Cluster.write("/cut", data, SORTED.blockletRows(3));
        long length = Cluster.STORAGE.stat("/cut").orElseThrow().length();
        Job job = Cluster.job("/cut");
        List<List<Object>> rows = new ArrayList<>();
        for (long start = 0; start < length; start++) {
            rows.addAll(Cluster.read(job, new FileSplit(new Path("/cut"), start, 1, null)));
        }
        assertThat(rows).isEqualTo(data.rows());
        assertThat(Cluster.read(job, new FileSplit(new Path("/cut"), 0, length, null)))
                .isEqualTo(data.rows());
    }

    @Test
    void aFileReplacedWithTheSameLengthAndTimeIsNeverStale() throws Exception {
        Path path = new Path("/replaced");
        FileSystem hdfs = Cluster.HDFS.getFileSystem();
        Cluster.write("/replaced", Dataset.generate("id BIGINT", 1, i -> Dataset.row(1L)), SORTED);
        FileStatus old = hdfs.getFileStatus(path);
        Job job = Cluster.job("/replaced");
        InputSplit planned = splits(job).get(0);
        assertThat(Cluster.read(job, planned)).containsExactly(List.of(1L));

        Cluster.write("/replaced", Dataset.generate("id BIGINT", 1, i -> Dataset.row(2L)), SORTED.overwrite());
        hdfs.setTimes(path, old.getModificationTime(), -1);
        assertThat(hdfs.getFileStatus(path).getLen()).isEqualTo(old.getLen());
        assertThatThrownBy(() -> Cluster.read(job, planned)).hasMessageContaining("/replaced was replaced");
        StaffaInput.filter(job.getConfiguration(), Filter.equal("id", 2));
        assertThat(Cluster.collect(job)).containsExactly(List.of(2L));
    }

    @Test
    void aLostDataNodeLosesNoRow() throws Exception {
        Dataset data = Cluster.rows(0, 300_000);
        Cluster.write("/lost", data, SORTED.blockletRows(20_000));
        MiniDFSCluster.DataNodeProperties stopped = Cluster.HDFS.stopDataNode(0);
        try {
            assertThat(Cluster.collect(Cluster.job("/lost")).equals(data.rows()))
                    .isTrue();
        } finally {
            Cluster.HDFS.restartDataNode(stopped, true);
            Cluster.HDFS.waitActive();
        }
    }

    @Test
    void aDamagedPageFailsTheJobAndIsNamedInItsLog() throws Exception {
        Cluster.write("/damaged/in/good", Cluster.rows(0, 10), SORTED);
        writeDamaged("/damaged/in/bad", length -> length / 2);
        Job job = Cluster.job("/damaged/in");
        job.setMapperClass(Mapper.class);
        job.setOutputFormatClass(StaffaOutputFormat.class);
        FileOutputFormat.setOutputPath(job, new Path("/damaged/out"));
        StaffaOutput.schema(job.getConfiguration(), Cluster.rows(0, 0).schema());
        PrintStream console = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        try {
            assertThat(job.waitForCompletion(true)).isFalse();
            // The local runner marks the job as failed before it logs why.
            GenericTestUtils.waitFor(() -> log.toString(StandardCharsets.UTF_8).contains("Caused by"), 20, 30_000);
        } finally {
            System.setErr(console);
        }
        assertThat(log.toString(StandardCharsets.UTF_8)).contains("/damaged/in/bad is damaged");
        assertThat(Cluster.STORAGE.list("/damaged/out")).isEmpty();
    }

    @Test
    void aDamagedFooterFailsTheSubmissionAndIsNamed() throws Exception {
        writeDamaged("/damaged/footer", length -> length - 40);
        assertThatThrownBy(Cluster.job("/damaged/footer")::submit)
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("/damaged/footer is damaged");
    }

    /** Flips one bit before HDFS takes its checksums, so that only Staffa's can tell. */
    private static void writeDamaged(String location, IntUnaryOperator positionByLength) throws IOException {
        Cluster.write(location, Cluster.rows(0, 50_000), SORTED);
        FileSystem hdfs = Cluster.HDFS.getFileSystem();
        byte[] bytes;
        try (InputStream input = hdfs.open(new Path(location))) {
            bytes = input.readAllBytes();
        }
        bytes[positionByLength.applyAsInt(bytes.length)] ^= 1;
        try (OutputStream output = hdfs.create(new Path(location))) {
            output.write(bytes);
        }
    }

    private static List<InputSplit> splits(Job job) throws IOException {
        return new StaffaInputFormat().getSplits(job);
    }

    private static long count(Job job, StaffaCounter counter) throws IOException {
        return job.getCounters().findCounter(counter).getValue();
    }
}
