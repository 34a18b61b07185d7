package io.staffa.tools.internal.importing;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A value of {@code --point}: the name of a new column, and the columns that hold its coordinates. */
record PointOption(String name, String longitude, String latitude) {
    private static final Pattern FORM = Pattern.compile("([^=]+)=([^,]+),([^,]+)");

    static final class Converter implements ITypeConverter<PointOption> {
        @Override
        public PointOption convert(String text) {
            Matcher parts = FORM.matcher(text.strip());
            if (!parts.matches()) {
                throw new TypeConversionException("give NAME=LON,LAT, as in p=lon,lat");
            }
            return new PointOption(
                    parts.group(1).strip(),
                    parts.group(2).strip(),
                    parts.group(3).strip());
        }
    }
}
