package io.staffa.service.internal.cluster;

import static java.util.Objects.requireNonNull;

import io.staffa.service.internal.cluster.Topology.Range;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.Words;
import java.util.List;
import java.util.stream.Collectors;

/** One answer to CLUSTER, in Redis 7's forms. A draining node shows as a master with no slots, as it would in Redis. */
record Discovery(Topology topology, NodeEntry self, Reply reply) {
    void answer(Words words) {
        String action = words.keyword();
        switch (action) {
            case "NODES" ->
                reply.text(topology.nodes().stream().map(this::lineOf).collect(Collectors.joining()));
            case "SLOTS" -> slots();
            case "SHARDS" -> shards();
            case "INFO" -> info();
            case "MYID" -> reply.text(self.address().id());
            case "KEYSLOT" -> reply.integer(Slots.of(words.bytes()));
            default ->
                throw new Refusal("ERR unknown subcommand " + Refusal.quote(action)
                        + ". CLUSTER takes NODES, SLOTS, SHARDS, INFO, MYID and KEYSLOT; staffa cluster makes changes");
        }
        words.requireEnd();
    }

    /** The zeros stand for the port of Redis's gossip and the times of its pings, which have no match here. */
    private String lineOf(NodeEntry node) {
        Address address = node.address();
        return address.id() + " " + address.host() + ":" + address.port() + "@0 "
                + (node.equals(self) ? "myself," : "")
                + topology.primaryOver(node)
                        .map(primary -> "slave " + primary.address().id())
                        .orElse("master -")
                + " 0 0 1 connected"
                + topology.rangesOf(node).stream()
                        .map(range -> " " + range.first() + (range.first() == range.last() ? "" : "-" + range.last()))
                        .collect(Collectors.joining())
                + "\n";
    }

    private void slots() {
        reply.array(topology.ranges().size());
        for (Range range : topology.ranges()) {
            List<NodeEntry> shard = requireNonNull(topology.shards().get(range.shard()));
            reply.array(2 + shard.size()).integer(range.first()).integer(range.last());
            for (NodeEntry node : shard) {
                Address address = node.address();
                reply.array(4)
                        .text(address.host())
                        .integer(address.port())
                        .text(address.id())
                        .map(0);
            }
        }
    }

    private void shards() {
        reply.array(topology.shards().size());
        for (List<NodeEntry> shard : topology.shards().values()) {
            List<Range> ranges = topology.rangesOf(shard.get(0));
            reply.map(2).text("slots").array(2 * ranges.size());
            ranges.forEach(range -> reply.integer(range.first()).integer(range.last()));
            reply.text("nodes").array(shard.size());
            for (NodeEntry node : shard) {
                Address address = node.address();
                reply.map(7).text("id").text(address.id()).text("port").integer(address.port());
                reply.text("ip").text(address.host()).text("endpoint").text(address.host());
                reply.text("role").text(node.equals(shard.get(0)) ? "master" : "replica");
                reply.text("replication-offset").integer(1).text("health").text("online");
            }
        }
    }

    private void info() {
        reply.text(String.join(
                "\r\n",
                "cluster_state:ok",
                "cluster_slots_assigned:" + Slots.COUNT,
                "cluster_slots_ok:" + Slots.COUNT,
                "cluster_slots_pfail:0",
                "cluster_slots_fail:0",
                "cluster_known_nodes:" + topology.nodes().size(),
                "cluster_size:" + topology.shards().size(),
                "cluster_current_epoch:1",
                "cluster_my_epoch:1",
                ""));
    }
}
