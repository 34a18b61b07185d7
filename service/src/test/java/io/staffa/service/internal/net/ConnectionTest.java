package io.staffa.service.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.staffa.service.internal.commands.Command;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.commands.Standing;
import io.staffa.service.internal.commands.Subscriptions;
import io.staffa.service.internal.tables.ServedTables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    private final List<String> failed = new ArrayList<>();
    private final ServedTables tables = new ServedTables((name, version) -> {});
    private final Commands commands = new Commands(
            tables,
            new Subscriptions(),
            Standing.ALONE,
            "sesame",
            Duration.ofMinutes(1),
            (command, nanos, hasFailed) -> {
                if (hasFailed) {
                    failed.add(command);
                }
            });
    private final RequestThreads workers = RequestThreads.forLocalTables();
    private final EmbeddedChannel channel = new EmbeddedChannel();

    @BeforeEach
    void connect() {
        UnsentReplies unsent = new UnsentReplies(100_000, Duration.ZERO);
        channel.pipeline()
                .addLast(new Connection(channel, new Connection.Shared(commands, workers, workers, unsent), true));
        channel.pipeline().fireChannelActive();
    }

    @AfterEach
    void stop() {
        channel.finishAndReleaseAll();
        workers.close();
        tables.close();
    }

    @Test
    void noTimerOutlivesItsConnection() {
        assertThat(channel.runScheduledPendingTasks()).isPositive();
        channel.unsafe().outboundBuffer().setUserDefinedWritability(1, false);
        channel.runPendingTasks();
        // Closing the channel itself would cancel all that is scheduled.
        var unused = channel.pipeline().close();
        channel.runPendingTasks();
        assertThat(channel.runScheduledPendingTasks()).isEqualTo(-1);
    }

    @Test
    void aLastReplyLeavesNoTimerEither() {
        assertThat(ask("*x")).startsWith("-ERR Protocol error");
        assertThat(channel.isOpen()).isFalse();
        assertThat(channel.runScheduledPendingTasks()).isEqualTo(-1);
    }

    @Test
    void aLackOfMemoryOrOfRoomIsAnsweredAndCounted() {
        commands.add(new Command("full", 1, Command.Kind.PLAIN, call -> {
            call.reply().array(2);
            throw new OutOfMemoryError("staged");
        }));
        commands.add(
                new Command("large", 1, Command.Kind.PLAIN, call -> call.reply().text(new byte[100_000])));
        assertThat(ask("AUTH sesame")).startsWith("+OK");
        assertThat(ask("full")).startsWith("-ERR the node ran out of memory");
        assertThat(ask("large")).startsWith("-TRYAGAIN");
        assertThat(ask("PING")).startsWith("+PONG");
        assertThat(failed).containsExactly("full", "large");
    }

    private String ask(String line) {
        channel.writeInbound(Unpooled.copiedBuffer(line + "\r\n", UTF_8));
        ByteBuf reply = channel.readOutbound();
        String text = reply.toString(UTF_8);
        reply.release();
        return text;
    }
}
