package io.staffa.service.internal.net;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.staffa.format.StaffaException;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;

/** A port, and the threads that serve its connections. */
public final class Listener implements AutoCloseable {
    private final EventLoops loops;
    private final Channel port;
    private final AtomicInteger connections = new AtomicInteger();

    /**
     * Listens at once. Port 0 is any that is free.
     *
     * @param setUp is given each connection, behind any TLS, and how many there now are
     */
    public Listener(String name, Access access, int number, int threads, ObjIntConsumer<Channel> setUp) {
        loops = new EventLoops(name, threads, EventLoops::endProcess);
        ChannelFuture bound = new ServerBootstrap()
                .group(loops.group)
                .channel(Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        int count = connections.incrementAndGet();
                        var unused = channel.closeFuture().addListener(closed -> connections.decrementAndGet());
                        SslContext tls = access.tls();
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc()));
                        }
                        setUp.accept(channel, count);
                    }
                })
                .bind(access.address(), number)
                .awaitUninterruptibly();
        port = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new StaffaException(
                    "Cannot listen on " + access.address().getHostAddress() + ":" + number + " ("
                            + bound.cause().getMessage() + "). Choose another port",
                    bound.cause());
        }
    }

    public int port() {
        return ((InetSocketAddress) port.localAddress()).getPort();
    }

    public int connections() {
        return connections.get();
    }

    /** Closes the port and every connection. */
    @Override
    public void close() {
        loops.close();
    }
}
