package io.staffa.service.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.StaffaException;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where clients reach a node, which is also its name.
 *
 * @param port 0 for whichever the node listens on
 */
public record Address(String host, int port) {
    /** It lets in no space or line end, which would forge a line of CLUSTER NODES. */
    private static final Pattern SYNTAX = Pattern.compile(
            "(?:(?<name>[\\w.-]{1,253})|\\[(?<ipv6>[0-9A-Fa-f:.]{2,45})])(?::(?<port>[1-9][0-9]{0,4}))?");

    private static final int MOST_PORT = 65_535;
    private static final int ID_DIGITS = 40;

    /** Reads HOST or HOST:PORT. */
    public static Address parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (parts.matches()) {
            int port = parts.group("port") == null ? 0 : Integer.parseInt(parts.group("port"));
            if (port <= MOST_PORT) {
                return new Address(parts.group(parts.group("name") == null ? "ipv6" : "name"), port);
            }
        }
        throw new StaffaException("'" + text + "' is no address. Write HOST:PORT, with an IPv6 address in brackets");
    }

    /** Returns the 40 hex digits that Redis clients know a node by. They outlast a restart. */
    String id() {
        String digits =
                UUID.nameUUIDFromBytes(toString().getBytes(UTF_8)).toString().replace("-", "");
        return digits + "0".repeat(ID_DIGITS - digits.length());
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
