package io.staffa.service.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Bounds the large replies that clients have yet to take, at the cost of those who have left theirs longest. Thread-safe. */
final class UnsentReplies {
    private final long mostBytes;
    private final Duration grace;

    /** By their writes, oldest first. */
    private final Map<ChannelFuture, Unsent> replies = new LinkedHashMap<>();

    private long bytes;

    private record Unsent(int size, long sinceNanos) {}

    /** Without the grace, a burst of clients who all read would end each other's connections. */
    UnsentReplies(long mostBytes, Duration grace) {
        this.mostBytes = mostBytes;
        this.grace = grace;
    }

    /** Returns whether a connection's reply fits, after closing as many others as that takes and the grace allows. */
    boolean makeRoom(Channel asking, int size) {
        List<Channel> stalled = new ArrayList<>();
        boolean fits;
        synchronized (this) {
            long now = System.nanoTime();
            for (var oldest = replies.entrySet().iterator(); oldest.hasNext() && bytes + size > mostBytes; ) {
                var reply = oldest.next();
                Channel channel = reply.getKey().channel();
                if (!channel.equals(asking) && now - reply.getValue().sinceNanos >= grace.toNanos()) {
                    stalled.add(channel);
                    bytes -= reply.getValue().size;
                    oldest.remove();
                }
            }
            fits = bytes + size <= mostBytes;
        }
        for (Channel channel : stalled) {
            var unused = channel.close();
        }
        return fits;
    }

    /** Counts a reply until its write ends. */
    void add(ChannelFuture write, int size) {
        synchronized (this) {
            replies.put(write, new Unsent(size, System.nanoTime()));
            bytes += size;
        }
        var unused = write.addListener(ended -> remove(write));
    }

    private synchronized void remove(ChannelFuture write) {
        Unsent reply = replies.remove(write);
        bytes -= reply == null ? 0 : reply.size;
    }
}
