package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** A year of made-up shop orders, in no useful order and the same on every run. */
final class SampleOrders {
    private static final long SEED = 1772;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final List<String> CITIES = List.of(
            "Aberdeen", "Bergen", "Cork", "Dundee", "Galway", "Glasgow", "Inverness", "Malmö", "Oban", "Tromsø");
    private static final List<String> PRODUCTS =
            List.of("boots", "compass", "flask", "gloves", "jacket", "lantern", "map", "rope", "stove", "tent");

    private SampleOrders() {}

    /** Writes a new CSV file, and returns its size in bytes. */
    static long write(Location file, int rows) {
        Random random = new Random(SEED);
        return SampleCsv.write(file, "id,city,day,product,quantity,price", rows, id -> {
            String city = CITIES.get(random.nextInt(CITIES.size()));
            LocalDate day = FIRST_DAY.plusDays(random.nextInt(FIRST_DAY.lengthOfYear()));
            int product = random.nextInt(PRODUCTS.size());
            int quantity = 1 + random.nextInt(5);
            BigDecimal price = BigDecimal.valueOf(995 + 1_250L * product + 50L * random.nextInt(10), 2);
            return id + "," + city + "," + day + "," + PRODUCTS.get(product) + "," + quantity + "," + price;
        });
    }
}
