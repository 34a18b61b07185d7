package io.staffa.service.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.staffa.service.internal.commands.Client;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.commands.Commands.Outcome;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.RequestParser;
import java.io.IOException;
import java.lang.System.Logger;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One client's requests, answered in their order. Most are quick, and run on the thread that reads them, which spares two
 * hand-overs. One that is not starts again on a worker. No more than one further read is made while it runs there, and none while the client does not
 * take its replies, so no client can hold up another or make the node hoard bytes.
 */
final class Connection extends ChannelInboundHandlerAdapter {
    private static final int SECONDS_TO_AUTHENTICATE = 10;
    private static final int SECONDS_TO_TAKE_REPLY = 60;

    /** Replies are sent together up to this size, and larger ones count against the next. */
    private static final int BATCH_BYTES = 64 << 10;

    private static final Logger LOG = System.getLogger(Connection.class.getName());

    private final Channel channel;
    private final Shared shared;
    private final Commands commands;
    private final boolean isAdmitted;
    private final Client client;
    private final RequestParser parser = new RequestParser();
    private ByteBuf input = Unpooled.EMPTY_BUFFER;

    /** For the password, or for the last reply. A timer keeps all of this in memory until it is cancelled. */
    private @Nullable Future<?> deadline;

    private @Nullable Future<?> stall;
    private RequestThreads.@Nullable Job job;
    private boolean isClosing;

    /** What all of a port's connections use. */
    record Shared(Commands commands, RequestThreads local, RequestThreads remote, UnsentReplies unsent) {}

    Connection(Channel channel, Shared shared, boolean isAdmitted) {
        this.channel = channel;
        this.shared = shared;
        this.commands = shared.commands;
        this.isAdmitted = isAdmitted;
        this.client = commands.connect(
                (table, version) -> later(() -> announce(table, version)),
                size -> size <= BATCH_BYTES || shared.unsent.makeRoom(channel, size));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (!isAdmitted) {
            client.reply().error("ERR max number of clients reached");
            sendAndClose();
        } else if (!client.isAuthenticated()) {
            deadline = closeUnless(client::isAuthenticated, SECONDS_TO_AUTHENTICATE);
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
        cancel(stall);
        if (channel.isWritable()) {
            // This may be told in the middle of a write.
            later(this::answer);
        } else {
            stall = closeUnless(channel::isWritable, SECONDS_TO_TAKE_REPLY);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        isClosing = true;
        cancel(deadline);
        cancel(stall);
        if (job != null) {
            job.abandon();
        }
        input.release();
        input = Unpooled.EMPTY_BUFFER;
        commands.disconnect(client);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    /** Answers the requests that have come, for as long as one quick one may take, and then lets other connections go first. */
    private void answer() {
        if (isClosing) {
            return;
        }
        if (job != null) {
            awaitWorker();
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
                request = parser.next(input, client.isAuthenticated());
            } catch (Refusal e) {
                reply.error(String.valueOf(e.getMessage()));
                sendAndClose();
                return;
            }
            if (request == null) {
                isDrained = true;
                break;
            }
            if (request.isEmpty()) {
                continue;
            }
            Outcome outcome = commands.runIfQuick(client, request);
            if (outcome != Outcome.ANSWERED) {
                handOver(outcome == Outcome.NEEDS_STORAGE ? shared.remote : shared.local, request, now);
                return;
            }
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
            var unused = channel.eventLoop().schedule(() -> closeOnFailure(this::answer), 1, TimeUnit.NANOSECONDS);
        }
    }

    private void handOver(RequestThreads workers, List<byte[]> request, long arrival) {
        send();
        if (channel.isActive()) {
            job = workers.start(turn -> attempt(request, arrival, turn));
            awaitWorker();
        }
    }

    /** Only a connection that is read from shows that its client has gone. */
    private void awaitWorker() {
        channel.config().setAutoRead(!input.isReadable());
    }

    /** Runs on a worker. */
    private boolean attempt(List<byte[]> request, long arrival, @Nullable Duration turn) {
        try {
            if (commands.runOnWorker(client, request, arrival, turn) != Outcome.ANSWERED) {
                return false;
            }
            later(() -> {
                job = null;
                if (!isClosing) {
                    send();
                    answer();
                }
            });
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        return true;
    }

    private void later(Runnable step) {
        channel.eventLoop().execute(() -> closeOnFailure(step));
    }

    /** Outside the pipeline, a failure would leave the client waiting for ever. */
    private void closeOnFailure(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    /** A connection that was reset, speaks no TLS, or ends with its node is no matter for the log. */
    private void fail(Throwable cause) {
        if (channel.isOpen()) {
            var unused = channel.close();
        }
        if (!(cause instanceof IOException
                || cause instanceof DecoderException
                || cause instanceof RejectedExecutionException)) {
            LOG.log(Logger.Level.ERROR, "A connection was closed, as not even an error could be sent", cause);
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
            shared.unsent.add(channel.writeAndFlush(client.reply().take(channel.alloc())), size);
        } else if (size > 0) {
            var unused = channel.writeAndFlush(client.reply().take(channel.alloc()), channel.voidPromise());
        }
    }

    private void sendAndClose() {
        isClosing = true;
        channel.config().setAutoRead(false);
        var unused =
                channel.writeAndFlush(client.reply().take(channel.alloc())).addListener(ChannelFutureListener.CLOSE);
        cancel(deadline);
        deadline = closeUnless(() -> false, SECONDS_TO_AUTHENTICATE);
    }

    private void dropReadInput() {
        if (input.isReadable()) {
            input.discardSomeReadBytes();
        } else {
            input.release();
            input = Unpooled.EMPTY_BUFFER;
        }
    }

    private static void cancel(@Nullable Future<?> timer) {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    /** Sets no timer once the connection has closed, as nothing would cancel it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private @Nullable Future<?> closeUnless(BooleanSupplier isWell, int seconds) {
        if (!channel.isActive()) {
            return null;
        }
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
