package io.staffa.tools.internal.command;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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

    static void write(Path file, int rows) throws IOException {
        Random random = new Random(SEED);
        try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW)) {
            out.write("id,city,day,product,quantity,price\n");
            for (int id = 1; id <= rows; id++) {
                String city = CITIES.get(random.nextInt(CITIES.size()));
                LocalDate day = FIRST_DAY.plusDays(random.nextInt(FIRST_DAY.lengthOfYear()));
                int product = random.nextInt(PRODUCTS.size());
                int quantity = 1 + random.nextInt(5);
                BigDecimal price = BigDecimal.valueOf(995 + 1_250L * product + 50L * random.nextInt(10), 2);
                out.write(id + "," + city + "," + day + "," + PRODUCTS.get(product) + "," + quantity + "," + price
                        + "\n");
            }
        }
    }
}
