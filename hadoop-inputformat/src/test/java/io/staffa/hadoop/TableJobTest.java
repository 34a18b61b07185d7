package io.staffa.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.table.DataFile;
import io.staffa.table.TableEditor;
import io.staffa.table.TableLocation;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableJobTest {
    private static final String TABLE = "/tables/shared";
    private static final Dataset DATA = Cluster.rows(0, 3_000);
    private static final Dataset LEFT = DATA.filter(Filter.not(Filter.isNull("city")));

    /** Would hide the log, the manifest of the delete, and every data file. */
    static final class Narrow implements PathFilter {
        @Override
        public boolean accept(Path path) {
            return !path.getName().matches("_.*|.*2\\.manifest|.*\\.staffa");
        }
    }

    @BeforeAll
    static void createShared() {
        create(TABLE);
    }

    private static TableEditor create(String location) {
        TableEditor editor = TableEditor.at(Cluster.STORAGE, location, WriterOptions.defaults());
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults().sortBy("id").blockletRows(200))
                .files(3);
        try (StaffaWriter writer = editor.create(DATA.schema(), options)) {
            writer.write(DATA.toBatch());
            writer.commit();
        }
        editor.delete(Filter.isNull("city"));
        return editor;
    }

    private static DataFile firstFile(String location) {
        return new TableLocation(Cluster.STORAGE, location).files().get(0);
    }

    @Test
    void aJobSeesTheDeletesWhateverItsPathFilter() throws Exception {
        Job job = Cluster.job("/tables/sha*");
        FileInputFormat.setInputPathFilter(job, Narrow.class);
        FileInputFormat.setMaxInputSplitSize(job, 8_000);
        assertThat(Cluster.collect(job)).isEqualTo(LEFT.rows());
    }

    @Test
    void splitsKeepTheSnapshotOfTheirPlan() throws Exception {
        TableEditor editor = create("/snapshot");
        Job job = Cluster.job("/snapshot");
        List<InputSplit> splits = new StaffaInputFormat().getSplits(job);
        editor.delete(Filter.less("id", 2_000));
        editor.compact();
        List<List<Object>> rows = new ArrayList<>();
        for (InputSplit split : splits) {
            rows.addAll(Cluster.read(job, split));
        }
        assertThat(rows).containsExactlyInAnyOrderElementsOf(LEFT.rows());
    }

    @Test
    void opensNoFileThatTheGlobalIndexRulesOut() throws Exception {
        create("/pruned");
        String lost = firstFile("/pruned").location();
        Cluster.STORAGE.delete(lost);
        Job job = Cluster.job("/pruned");
        Filter filter = Filter.greaterOrEqual("id", 2_900);
        StaffaInput.filter(job.getConfiguration(), filter);
        assertThat(Cluster.collect(job)).isEqualTo(LEFT.filter(filter).rows());
        assertThatThrownBy(() -> new StaffaInputFormat().getSplits(Cluster.job("/pruned")))
                .hasMessageContaining(new Path(lost).getName());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/*", "/data", "/data/*", "/_staffa", "/_staffa/*1.manifest", "/.."})
    void refusesAnythingButTheWholeTable(String part) throws IOException {
        Job job = Cluster.job(TABLE + part);
        if (part.equals("/..")) {
            FileInputFormat.setInputPathFilter(job, Narrow.class);
        }
        assertThatThrownBy(() -> new StaffaInputFormat().getSplits(job))
                .hasMessageMatching(".*(only a part of the table|is a table).*");
    }

    @Test
    void refusesAPlainRangeOfAMember() {
        DataFile file = firstFile(TABLE);
        FileSplit split = new FileSplit(new Path(file.location()), 0, file.length(), new String[0]);
        assertThatThrownBy(() -> new io.staffa.hadoop.mapred.StaffaInputFormat()
                        .getRecordReader(split, new JobConf(Cluster.configuration()), Reporter.NULL))
                .hasMessageContaining("one file of a table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/more", "/data/a/b", "/_staffa/a"})
    void refusesToWriteInATable(String part) throws IOException {
        Job job = Cluster.job(TABLE);
        job.setOutputFormatClass(StaffaOutputFormat.class);
        StaffaOutput.schema(job.getConfiguration(), DATA.schema());
        FileOutputFormat.setOutputPath(job, new Path(TABLE + part));
        assertThatThrownBy(job::submit).hasMessageContaining("is a Staffa table");
        JobConf old = new JobConf(job.getConfiguration());
        assertThatThrownBy(() -> new io.staffa.hadoop.mapred.StaffaOutputFormat<>()
                        .checkOutputSpecs(Cluster.HDFS.getFileSystem(), old))
                .hasMessageContaining("is a Staffa table");
        assertThat(Cluster.STORAGE.list(TABLE)).hasSize(2);
    }
}
