import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;

/** Writes a file, and prints the rows that pass a filter. */
public final class Peaks {
    public static void main(String[] arguments) {
        Path path = Path.of("peaks.staffa");
        Schema schema = Schema.parse("name STRING, metres INT");
        try (StaffaWriter writer = StaffaWriter.create(path, schema, WriterOptions.defaults().sortBy("name"))) {
            writer.writeRow("Ben Nevis", 1345);
            writer.writeRow("Ben More", 966);
            writer.commit();
        }
        try (StaffaReader reader = StaffaReader.open(path)) {
            System.out.println(reader.scan().filter(Filter.greater("metres", 1000)).rows());
        }
    }
}
