package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** A year of made-up shop orders, in no useful order and the same on every run. */
final class SampleOrders {
    private static final long SEED = 1772;
    private static final int BUFFER_CHARACTERS = 1 << 16;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final List<String> CITIES = List.of(
            "Aberdeen", "Bergen", "Cork", "Dundee", "Galway", "Glasgow", "Inverness", "Malmö", "Oban", "Tromsø");
    private static final List<String> PRODUCTS =
            List.of("boots", "compass", "flask", "gloves", "jacket", "lantern", "map", "rope", "stove", "tent");

    private SampleOrders() {}

    /** Writes a new CSV file, and returns its size in bytes. */
    static long write(Location file, int rows) {
        Random random = new Random(SEED);
        long bytes = 0;
        try (OutputFile out = file.storage().create(file.name(), Storage.IfExists.FAIL)) {
            StringBuilder text = new StringBuilder("id,city,day,product,quantity,price\n");
            for (int id = 1; id <= rows; id++) {
                String city = CITIES.get(random.nextInt(CITIES.size()));
                LocalDate day = FIRST_DAY.plusDays(random.nextInt(FIRST_DAY.lengthOfYear()));
                int product = random.nextInt(PRODUCTS.size());
                int quantity = 1 + random.nextInt(5);
                BigDecimal price = BigDecimal.valueOf(995 + 1_250L * product + 50L * random.nextInt(10), 2);
                text.append(id + "," + city + "," + day + "," + PRODUCTS.get(product) + "," + quantity + "," + price
                        + "\n");
                if (text.length() >= BUFFER_CHARACTERS || id == rows) {
                    byte[] encoded = text.toString().getBytes(StandardCharsets.UTF_8);
                    out.write(encoded, 0, encoded.length);
                    bytes += encoded.length;
                    text.setLength(0);
                }
            }
            out.publish();
        }
        return bytes;
    }
}
