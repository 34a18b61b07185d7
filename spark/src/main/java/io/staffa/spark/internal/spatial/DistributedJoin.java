package io.staffa.spark.internal.spatial;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.reader.Split;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.spark.internal.shapes.ShapeColumn;
import io.staffa.spark.internal.types.StaffaTypes;
import io.staffa.table.SpatialJoin;
import io.staffa.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** Makes a Spark task of each part of a spatial join, on the driver. */
public final class DistributedJoin {
    private final JavaSparkContext context;
    private final PlainScan right;
    private final JoinRule rule;
    private final Broadcast<ExecutorStorage> rightStorage;

    private DistributedJoin(PlainScan right, JoinRule rule) {
        this.context = JavaSparkContext.fromSparkContext(
                right.scan().source().session().sparkContext());
        this.right = right;
        this.rule = rule;
        this.rightStorage = storageOf(right);
    }

    public static Dataset<Row> of(
            Dataset<Row> left, String leftColumn, Dataset<Row> right, String rightColumn, JoinRule rule) {
        ShapeColumn leftShapes = ShapeColumn.of(left, leftColumn);
        int position = leftShapes.positionIn(left);
        if (position < 0) {
            throw new StaffaException(
                    "\"" + leftColumn + "\" is a struct's field. Select it as a column to join on it");
        }
        PlainScan stored =
                PlainScan.of(right, ShapeColumn.of(right, rightColumn).positionIn(right));
        if (stored == null) {
            throw new StaffaException("The right side of a spatial join must be read from Staffa, with \"" + rightColumn
                    + "\" a GEOMETRY column, not cached, and at most filtered, with columns picked or renamed."
                    + " Save it with write.format(\"staffa\") and load it, or do the other steps after the join");
        }
        DistributedJoin join = new DistributedJoin(stored, rule);
        PlainScan plain = PlainScan.of(left, position);
        JavaRDD<InternalRow> pairs = plain != null
                ? join.planned(plain)
                : join.spilled(left, position, leftShapes.field().type());
        return ((SparkSession) left.sparkSession())
                .internalCreateDataFrame(pairs.rdd(), pairColumns(left.schema(), right.schema()), false);
    }

    private JavaRDD<InternalRow> planned(PlainScan left) {
        List<SpatialJoin.Part> parts;
        try (Table leftTable = left.table().open();
                Table rightTable = right.table().open()) {
            parts = rule.join(left.on(leftTable), right.on(rightTable)).parts(context.defaultParallelism());
        }
        // A right file's deleted rows are sent once, however many parts reach it.
        Map<String, Integer> numbers = new HashMap<>();
        List<String> reached = new ArrayList<>();
        List<Tuple2<String, int[]>> tasks = new ArrayList<>();
        for (SpatialJoin.Part part : parts) {
            for (Split file : part.right()) {
                if (numbers.putIfAbsent(file.location(), reached.size()) == null) {
                    reached.add(file.encode());
                }
            }
            tasks.add(new Tuple2<>(
                    part.left().encode(),
                    part.right().stream()
                            .map(Split::location)
                            .mapToInt(numbers::get)
                            .toArray()));
        }
        Broadcast<List<String>> files = context.broadcast(reached);
        Broadcast<ExecutorStorage> leftStorage = storageOf(left);
        Broadcast<ExecutorStorage> storage = rightStorage;
        SideColumns leftColumns = left.columns();
        SideColumns rightColumns = right.columns();
        JoinRule kind = rule;
        return context.parallelize(tasks, Math.max(1, tasks.size())).flatMap(part -> {
            JoinTask task = new JoinTask();
            List<String> inReach =
                    Arrays.stream(part._2()).mapToObj(files.value()::get).toList();
            return task.join(
                    kind,
                    task.open(leftStorage.value().storage(), leftColumns, List.of(part._1())),
                    task.open(storage.value().storage(), rightColumns, inReach));
        });
    }

    /** Where the left's rows lie is not known before they are computed, so each task prunes the right for itself. */
    private JavaRDD<InternalRow> spilled(Dataset<Row> left, int position, DataType shapes) {
        SideColumns leftColumns = spilledColumns(left.schema(), position, shapes);
        SideColumns rightColumns = right.columns();
        String location = right.table().locations().get(0);
        long version = right.table().version();
        List<String> folder = new ArrayList<>();
        try (Table table = right.table().open()) {
            // Refuses a distance or a count that no task would take.
            var unused = rule.join(right.on(table), right.on(table));
            if (version == 0) {
                table.scan().filter(right.filter()).splits().forEach(file -> folder.add(file.encode()));
            }
        }
        Broadcast<List<String>> files = context.broadcast(folder);
        Broadcast<ExecutorStorage> storage = rightStorage;
        JoinRule kind = rule;
        return PlainScan.freshQuery(left).toRdd().toJavaRDD().mapPartitions(rows -> {
            if (!rows.hasNext()) {
                return rows;
            }
            JoinTask task = new JoinTask();
            return task.join(
                    kind,
                    task.spill(leftColumns, rows),
                    version == 0
                            ? task.open(storage.value().storage(), rightColumns, files.value())
                            : task.open(storage.value().storage(), rightColumns, location, version));
        });
    }

    /** Numbers the names, as a DataFrame's may repeat. */
    private static SideColumns spilledColumns(StructType given, int position, DataType shapes) {
        StructType columns = new StructType();
        for (int i = 0; i < given.size(); i++) {
            columns = columns.add(
                    given.apply(i).name() + "#" + i,
                    given.apply(i).dataType(),
                    true,
                    i == position ? ShapeColumn.metadataOf(shapes) : Metadata.empty());
        }
        return new SideColumns(
                StaffaTypes.schemaOf(columns, null).toString(),
                columns,
                IntStream.range(0, given.size()).boxed().toList(),
                columns.apply(position).name(),
                Filter.all().encode());
    }

    private static StructType pairColumns(StructType left, StructType right) {
        StructField distance =
                new StructField(SpatialJoin.DISTANCE_COLUMN, DataTypes.DoubleType, false, Metadata.empty());
        List<StructField> given = Stream.of(left.fields(), right.fields(), new StructField[] {distance})
                .flatMap(Arrays::stream)
                .toList();
        List<String> names = SpatialJoin.pairNames(List.of(left.fieldNames()), List.of(right.fieldNames()));
        return new StructType(IntStream.range(0, given.size())
                .mapToObj(i -> new StructField(
                        names.get(i),
                        given.get(i).dataType(),
                        given.get(i).nullable(),
                        given.get(i).metadata()))
                .toArray(StructField[]::new));
    }

    private static Broadcast<ExecutorStorage> storageOf(PlainScan side) {
        return ExecutorStorage.send(
                side.scan().source().session(), side.scan().source().hadoop());
    }
}
