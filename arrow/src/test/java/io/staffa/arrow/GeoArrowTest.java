package io.staffa.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Geometries;
import io.staffa.format.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;

class GeoArrowTest {
    @Test
    void shapesGoOutAsWkbAndComeBackWithTheirSystem() throws ParseException {
        Batch batch = new Batch(
                Schema.parse("g GEOMETRY, stops ARRAY<GEOMETRY(\"EPSG:3857\")>, s STRUCT<g GEOMETRY NOT NULL>"));
        Geometry line = Geometries.parse("LINESTRING Z (1 2 3, 4 5 6)");
        batch.appendRow(line, Arrays.asList(null, Geometries.point(5e5, 6e6)), null);
        batch.appendRow(null, List.of(Geometries.parse("POLYGON EMPTY")), Map.of("g", line));
        batch.appendRow(Geometries.point(1, 2), null, Map.of("g", Geometries.point(3, 4)));
        try (RootAllocator allocator = new RootAllocator();
                VectorSchemaRoot root = ArrowBatches.toArrow(batch, allocator)) {
            assertThat(root.getVector(0).getField().getMetadata()).isEqualTo(metadata("{'crs':'OGC:CRS84'}"));
            assertThat(new WKBReader()
                            .read((byte[]) root.getVector(0).getObject(0))
                            .getCoordinate()
                            .getZ())
                    .isEqualTo(3);
            Batch back = ArrowBatches.fromArrow(root);
            assertThat(back.schema()).isEqualTo(batch.schema());
            for (int row = 0; row < batch.rowCount(); row++) {
                assertThat(back.row(row).values()).isEqualTo(batch.row(row).values());
            }
            ((VarBinaryVector) root.getVector(0)).setSafe(2, new byte[] {1, 1});
            assertThatThrownBy(() -> ArrowBatches.fromArrow(root)).hasMessageContaining("Column \"g\"");
        }
    }

    @Test
    void readsEachWayToNameASystem() {
        assertThat(List.of("", "{}", "{'crs':null,'edges':null}", "{'crs':{'id':{'authority':'EPSG','code':4326}}}"))
                .allSatisfy(json -> assertThat(schema(json).field(0).type()).isEqualTo(DataType.GEOMETRY));
        assertThat(schema("{'crs':'{\\'id\\':{\\'authority\\':\\'EPSG\\',\\'code\\':27700}}'}")
                        .field(0)
                        .type())
                .isEqualTo(DataType.geometry("EPSG:27700"));
        String unlisted = "{'crs':{'name':'site grid'}}";
        assertThat(ArrowSchemas.toArrow(schema(unlisted)).getFields().get(0).getMetadata())
                .isEqualTo(metadata(unlisted));
        assertThat(schema("{'edges':'spherical'}").field(0).type()).isEqualTo(DataType.BINARY);
        assertThatThrownBy(() -> schema("{")).hasMessageContaining("is not JSON");
    }

    private static Map<String, String> metadata(String json) {
        return Map.of("ARROW:extension:name", "geoarrow.wkb", "ARROW:extension:metadata", json.replace('\'', '"'));
    }

    private static Schema schema(String json) {
        Field field =
                new Field("g", new FieldType(true, ArrowType.LargeBinary.INSTANCE, null, metadata(json)), List.of());
        return ArrowSchemas.fromArrow(
                new org.apache.arrow.vector.types.pojo.Schema(List.of(field)),
                new DictionaryProvider.MapDictionaryProvider());
    }
}
