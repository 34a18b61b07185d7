package io.staffa.service.internal.cluster;

import io.staffa.format.StaffaException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A cluster's name, and the ZooKeeper servers that keep it. */
public record ClusterName(String hosts, String name) {
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,63}");

    /** Reads HOSTS/CLUSTER. */
    public static ClusterName parse(String text) {
        int slash = text.indexOf('/');
        try {
            if (slash > 0) {
                String hosts = text.substring(0, slash);
                Stream.of(hosts.split(",", -1)).forEach(Address::parse);
                return new ClusterName(hosts, checked("cluster", text.substring(slash + 1)));
            }
        } catch (StaffaException e) {
            throw malformed(text, " " + e.getMessage());
        }
        throw malformed(text, "");
    }

    /** Returns the name of a cluster or shard, if it is a valid one. */
    static String checked(String kind, String name) {
        if (!NAME.matcher(name).matches()) {
            throw new StaffaException(
                    "'" + name + "' cannot be a " + kind + "'s name. Use up to 64 letters, digits, '_', '.' and '-'");
        }
        return name;
    }

    private static StaffaException malformed(String text, String detail) {
        return new StaffaException(
                "Name the cluster as HOSTS/CLUSTER, as in zk1:2181,zk2:2181/places, not '" + text + "'." + detail);
    }
}
