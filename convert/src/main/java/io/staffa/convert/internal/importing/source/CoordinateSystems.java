package io.staffa.convert.internal.importing.source;

import com.fasterxml.jackson.databind.JsonNode;
import io.staffa.format.DataType;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives the one name under which a GEOMETRY type keeps a coordinate system that formats spell in many ways. */
public final class CoordinateSystems {
    /** The system of a file that says it has none. */
    public static final String UNKNOWN = "unknown";

    /** Before a system's name, the key of its PROJJSON in a Staffa file's metadata. */
    public static final String DEFINITION_KEY = "staffa.crs.";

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

    /** Returns the PROJJSON that a Staffa file's metadata holds, by the systems' names. */
    public static Map<String, String> definedIn(Map<String, String> metadata) {
        return metadata.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(DEFINITION_KEY))
                .collect(Collectors.toMap(
                        entry -> entry.getKey().substring(DEFINITION_KEY.length()), Map.Entry::getValue));
    }

    /** Returns whether a type has only the name of its system, which is too little for GeoParquet. */
    public static boolean needsDefinition(DataType type) {
        String system = type.system();
        return !system.isEmpty() && !system.equals(UNKNOWN) && !system.startsWith("{");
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
