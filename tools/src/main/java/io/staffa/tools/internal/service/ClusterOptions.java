package io.staffa.tools.internal.service;

import io.staffa.service.internal.cluster.Address;
import io.staffa.service.internal.cluster.ClusterName;
import io.staffa.service.internal.cluster.ClusterSettings;
import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.cluster.ZooKeeperMembership;
import io.staffa.service.internal.net.Access;
import io.staffa.tools.internal.storage.Locations;
import java.net.InetAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that make a node part of a cluster. */
final class ClusterOptions {
    private static final int LEAST_SESSION_MILLIS = 1000;

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = "--zookeeper",
            paramLabel = "HOSTS/CLUSTER",
            description =
                    "Join a cluster and serve its tables, as in zk1:2181,zk2:2181/places. Tables named here are added to it.")
    @Nullable
    String cluster;

    @Option(
            names = "--shard",
            paramLabel = "S",
            description = "The shard to join; " + ClusterSettings.DEFAULT_SHARD
                    + " by default. Its oldest node is its primary.")
    @Nullable
    String shard;

    @Option(
            names = "--announce",
            paramLabel = "HOST[:PORT]",
            description = "Where the cluster's clients reach this node; by default, where it listens.")
    @Nullable
    String announced;

    @Option(
            names = "--session-timeout",
            paramLabel = "MS",
            description = "How long a node may be silent before another takes over; 10000 ms by default.")
    @Nullable
    Integer sessionMillis;

    boolean joinsCluster() {
        return cluster != null;
    }

    /** Connects to ZooKeeper, or returns null for a node on its own. */
    @Nullable
    Membership toMembership(Access access) {
        if (cluster == null) {
            if (shard != null || announced != null || sessionMillis != null) {
                throw misuse("--shard, --announce and --session-timeout need --zookeeper");
            }
            return null;
        }
        if (sessionMillis != null && sessionMillis < LEAST_SESSION_MILLIS) {
            throw misuse("--session-timeout is in milliseconds, and must be " + LEAST_SESSION_MILLIS + " or more");
        }
        return new ZooKeeperMembership(new ClusterSettings(
                ClusterName.parse(cluster),
                shard == null ? ClusterSettings.DEFAULT_SHARD : shard,
                announced == null ? addressOf(access.address()) : Address.parse(announced),
                sessionMillis == null ? ClusterSettings.DEFAULT_SESSION : Duration.ofMillis(sessionMillis),
                location -> Locations.of(location).storage()));
    }

    private Address addressOf(InetAddress bound) {
        if (bound.isAnyLocalAddress()) {
            throw misuse("Clients cannot be sent to " + bound.getHostAddress() + ". Name this machine with --announce");
        }
        // An IPv6 address's scope names an interface of this machine, which means nothing on a client's.
        return new Address(bound.getHostAddress().replaceFirst("%.*", ""), 0);
    }

    private ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
