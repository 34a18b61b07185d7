package io.staffa.service.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.staffa.service.internal.commands.Client;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.RequestParser;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One client's requests, answered in their order. Most are quick, and run on the thread that reads them, which spares two
 * hand-overs. One that is not starts again on a worker. Nothing more is read while one runs there, or while the client does not
 * take its replies, so no client can hold up another or make the node hoard bytes.
 */
final class Connection extends ChannelInboundHandlerAdapter {
    private static final int SECONDS_TO_AUTHENTICATE = 10;
    private static final int SECONDS_TO_TAKE_REPLY = 60;

    /** Replies are sent together up to this size, and larger ones count against the next. */
    private static final int BATCH_BYTES = 64 << 10;

    private static final long MOST_UNSENT_BYTES =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 2);

    private final Channel channel;
    private final Commands commands;
    private final Executor workers;
    private final AtomicLong unsentBytes;
    private final boolean isAdmitted;
    private final Client client;
    private final RequestParser parser = new RequestParser();
    private ByteBuf input = Unpooled.EMPTY_BUFFER;
    private @Nullable Future<?> stall;
    private boolean isWithWorker;
    private boolean isClosing;

    Connection(Channel channel, Commands commands, Executor workers, AtomicLong unsentBytes, boolean isAdmitted) {
        this.channel = channel;
        this.commands = commands;
        this.workers = workers;
        this.unsentBytes = unsentBytes;
        this.isAdmitted = isAdmitted;
        this.client = commands.connect((table, version) -> channel.eventLoop().execute(() -> announce(table, version)));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (!isAdmitted) {
            client.reply().error("ERR max number of clients reached");
            sendAndClose();
        } else if (!client.isAuthenticated()) {
            var unused = closeUnless(client::isAuthenticated, SECONDS_TO_AUTHENTICATE);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        input = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(context.alloc(), input, (ByteBuf) bytes);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        answer();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (stall != null) {
            stall.cancel(false);
        }
        if (channel.isWritable()) {
            // This may be told in the middle of a write.
            channel.eventLoop().execute(this::answer);
        } else {
            stall = closeUnless(channel::isWritable, SECONDS_TO_TAKE_REPLY);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        isClosing = true;
        input.release();
        input = Unpooled.EMPTY_BUFFER;
        commands.disconnect(client);
    }

    /** A connection that was reset, or speaks no TLS, is no matter for the log. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var unused = context.close();
    }

    /** Answers the requests that have come, for as long as one quick one may take, and then lets other connections go first. */
    private void answer() {
        if (isWithWorker || isClosing) {
            return;
        }
        Reply reply = client.reply();
        long start = System.nanoTime();
        boolean isDrained = false;
        for (long now = start;
                channel.isWritable() && reply.size() < BATCH_BYTES && now - start < Commands.QUICK.toNanos();
                now = System.nanoTime()) {
            List<byte[]> request;
            try {
                request = parser.next(input);
            } catch (Refusal e) {
                reply.error(String.valueOf(e.getMessage()));
                sendAndClose();
                return;
            }
            if (request == null) {
                isDrained = true;
                break;
            }
            int before = reply.size();
            if (!commands.runIfQuick(client, request)) {
                handOver(request, now);
                return;
            }
            refuseIfTooMuchIsUnsent(before);
            if (client.isLeaving()) {
                sendAndClose();
                return;
            }
        }
        send();
        dropReadInput();
        channel.config().setAutoRead(isDrained && channel.isWritable());
        if (!isDrained && channel.isWritable()) {
            // Unlike a task that is due at once, this waits until the loop has looked at its other connections.
            var unused = channel.eventLoop().schedule(this::answer, 1, TimeUnit.NANOSECONDS);
        }
    }

    private void handOver(List<byte[]> request, long arrival) {
        send();
        isWithWorker = true;
        channel.config().setAutoRead(false);
        var unused = CompletableFuture.runAsync(() -> commands.runPatiently(client, request, arrival), workers)
                .whenCompleteAsync(
                        (done, failure) -> {
                            isWithWorker = false;
                            if (failure != null) {
                                channel.pipeline().fireExceptionCaught(failure);
                                return;
                            }
                            refuseIfTooMuchIsUnsent(0);
                            send();
                            answer();
                        },
                        channel.eventLoop());
    }

    private void refuseIfTooMuchIsUnsent(int replyStart) {
        Reply reply = client.reply();
        if (reply.size() - replyStart > BATCH_BYTES && unsentBytes.get() + reply.size() > MOST_UNSENT_BYTES) {
            reply.rewind(replyStart);
            reply.error("TRYAGAIN other clients have yet to take too many large replies");
        }
    }

    private void announce(String table, long version) {
        Reply message = client.messageOf(table, version);
        if (message != null) {
            var unused = channel.writeAndFlush(message.take(channel.alloc()));
        }
    }

    private void send() {
        int size = client.reply().size();
        if (size > BATCH_BYTES) {
            unsentBytes.addAndGet(size);
            var unused = channel.writeAndFlush(client.reply().take(channel.alloc()))
                    .addListener(sent -> unsentBytes.addAndGet(-size));
        } else if (size > 0) {
            var unused = channel.writeAndFlush(client.reply().take(channel.alloc()), channel.voidPromise());
        }
    }

    private void sendAndClose() {
        isClosing = true;
        channel.config().setAutoRead(false);
        var unused =
                channel.writeAndFlush(client.reply().take(channel.alloc())).addListener(ChannelFutureListener.CLOSE);
        stall = closeUnless(() -> false, SECONDS_TO_AUTHENTICATE);
    }

    private void dropReadInput() {
        if (input.isReadable()) {
            input.discardSomeReadBytes();
        } else {
            input.release();
            input = Unpooled.EMPTY_BUFFER;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private Future<?> closeUnless(BooleanSupplier isWell, int seconds) {
        return channel.eventLoop()
                .schedule(
                        () -> {
                            if (!isWell.getAsBoolean()) {
                                channel.close();
                            }
                        },
                        seconds,
                        TimeUnit.SECONDS);
    }
}
