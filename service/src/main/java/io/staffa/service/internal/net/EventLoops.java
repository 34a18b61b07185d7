package io.staffa.service.internal.net;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The threads that a port's connections share. Netty replaces none that dies, as one may when the heap is full. */
final class EventLoops implements AutoCloseable {
    final EventLoopGroup group;
    private volatile boolean isClosing;

    EventLoops(String name, int count, Runnable onLoss) {
        ThreadFactory plain = new DefaultThreadFactory(name, true);
        ThreadFactory watched = loop -> plain.newThread(() -> {
            try {
                loop.run();
            } finally {
                if (!isClosing) {
                    onLoss.run();
                }
            }
        });
        group = new MultiThreadIoEventLoopGroup(
                count, watched, Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** Lets a supervisor or a replica take over. An orderly exit needs memory, and neither a node nor a follower needs one. */
    static void endProcess() {
        try {
            System.err.println(
                    "Exiting, as a thread that serves connections has died. If memory ran out, raise -Xmx in JAVA_OPTS");
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public void close() {
        isClosing = true;
        group.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
