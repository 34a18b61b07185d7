package io.staffa.service.internal.net;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.staffa.format.StaffaException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;

/** A port, and the threads that serve its connections. */
public final class Listener implements AutoCloseable {
    private final EventLoopGroup loops;
    private final Channel port;
    private final AtomicInteger connections = new AtomicInteger();

    /**
     * Listens at once. Port 0 is any that is free.
     *
     * @param setUp is given each connection, behind any TLS, and how many there now are
     */
    public Listener(String name, Access access, int number, int threads, ObjIntConsumer<Channel> setUp) {
        loops = new MultiThreadIoEventLoopGroup(
                threads,
                new DefaultThreadFactory(name, true),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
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
        loops.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
