package io.staffa.service.internal.monitor;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** One connection, which carries one request. No thread waits for the client, and any body is dropped unread. */
final class Exchange extends SimpleChannelInboundHandler<HttpObject> {
    /** Of the request line, and again of the headers. */
    private static final int MOST_BYTES = 8 << 10;

    private final Channel channel;
    private final Router router;
    private final Executor workers;
    private final Duration patience;
    private Future<?> deadline;
    private boolean hasRequest;

    /** The patience is how long the client has to send its request, and again to take the answer. */
    private Exchange(Channel channel, Router router, Executor workers, Duration patience) {
        this.channel = channel;
        this.router = router;
        this.workers = workers;
        this.patience = patience;
        this.deadline = closeLater(channel, patience);
    }

    static void begin(Channel channel, Router router, Executor workers, Duration patience) {
        HttpDecoderConfig limits =
                new HttpDecoderConfig().setMaxInitialLineLength(MOST_BYTES).setMaxHeaderSize(MOST_BYTES);
        channel.pipeline()
                .addLast(
                        new HttpRequestDecoder(limits),
                        new HttpResponseEncoder(),
                        new Exchange(channel, router, workers, patience));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (hasRequest || !(message instanceof HttpRequest request)) {
            return;
        }
        hasRequest = true;
        deadline.cancel(false);
        if (request.decoderResult().isFailure()) {
            send(
                    Response.text(
                            HttpResponseStatus.BAD_REQUEST, "Send HTTP, with at most 8 KiB of address and of headers"),
                    true);
            return;
        }
        var unused = CompletableFuture.supplyAsync(() -> router.answer(request), workers)
                .whenCompleteAsync(
                        (response, failure) -> {
                            if (failure == null) {
                                send(response, !request.method().equals(HttpMethod.HEAD));
                            } else {
                                exceptionCaught(context, failure);
                            }
                        },
                        channel.eventLoop());
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        deadline.cancel(false);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var unused = channel.close();
    }

    private void send(Response response, boolean hasBody) {
        // Nothing would cancel the deadline.
        if (!channel.isActive()) {
            return;
        }
        deadline = closeLater(channel, patience);
        var unused = channel.writeAndFlush(response.toHttp(hasBody)).addListener(ChannelFutureListener.CLOSE);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static Future<?> closeLater(Channel channel, Duration delay) {
        return channel.eventLoop().schedule(() -> channel.close(), delay.toNanos(), TimeUnit.NANOSECONDS);
    }
}
