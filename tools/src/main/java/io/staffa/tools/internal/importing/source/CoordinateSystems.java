package io.staffa.tools.internal.importing.source;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the one name under which a GEOMETRY type keeps a coordinate system that formats spell in many ways. */
public final class CoordinateSystems {
    /** The system of a file that says it has none. */
    public static final String UNKNOWN = "unknown";

    private static final Pattern CODE = Pattern.compile("(?i)(?:urn:ogc:def:crs:)?(EPSG|OGC|srid):(?:[\\d.]*:)?(\\w+)");

    private CoordinateSystems() {}

    /** Reads a name such as {@code urn:ogc:def:crs:EPSG::3857} or {@code srid:3857}. Any other stays as it is. */
    public static String ofName(String name) {
        Matcher parts = CODE.matcher(name);
        if (!parts.matches()) {
            return name;
        }
        String authority = parts.group(1).equalsIgnoreCase("OGC") ? "OGC:" : "EPSG:";
        return parts.group(2).equals("0") ? UNKNOWN : authority + parts.group(2);
    }

    /** Reads a name, or PROJJSON, which is kept whole if it has no identifier. */
    public static String ofJson(JsonNode system) {
        if (!system.isObject()) {
            return system.isTextual() ? ofName(system.asText()) : UNKNOWN;
        }
        JsonNode id = system.path("id");
        return id.has("authority") && id.has("code")
                ? id.path("authority").asText() + ":" + id.path("code").asText()
                : system.toString();
    }
}
