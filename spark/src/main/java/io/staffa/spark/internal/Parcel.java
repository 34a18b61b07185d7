package io.staffa.spark.internal;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * Carries a broadcast value or a task's result in Java's serialisation, whichever serialiser the user has set. Spark's
 * Kryo cannot write records.
 */
@DefaultSerializer(JavaSerializer.class)
public record Parcel<T extends Serializable>(T content) implements Serializable {
    /** Brings the tasks' results to the driver. */
    public static <T extends Serializable> List<T> collect(JavaRDD<T> results) {
        return results.map(result -> new Parcel<>(result)).collect().stream()
                .map(Parcel::content)
                .toList();
    }
}
