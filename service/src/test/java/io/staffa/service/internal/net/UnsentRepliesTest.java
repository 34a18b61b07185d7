package io.staffa.service.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnsentRepliesTest {
    private final EmbeddedChannel oldest = new EmbeddedChannel();
    private final EmbeddedChannel younger = new EmbeddedChannel();
    private final EmbeddedChannel asking = new EmbeddedChannel();

    @Test
    void theOldestMakeRoom() {
        UnsentReplies unsent = new UnsentReplies(100, Duration.ZERO);
        unsent.add(asking.newPromise(), 10);
        unsent.add(oldest.newPromise(), 40);
        unsent.add(younger.newPromise(), 40);
        assertThat(unsent.makeRoom(asking, 50)).isTrue();
        assertThat(List.of(oldest.isOpen(), younger.isOpen(), asking.isOpen())).containsExactly(false, true, true);
    }

    @Test
    void aClientHasSomeTimeToTakeItsReply() {
        UnsentReplies unsent = new UnsentReplies(100, Duration.ofHours(1));
        ChannelPromise write = oldest.newPromise();
        unsent.add(write, 60);
        assertThat(unsent.makeRoom(asking, 50)).isFalse();
        assertThat(oldest.isOpen()).isTrue();
        var unused = write.setSuccess();
        assertThat(unsent.makeRoom(asking, 100)).isTrue();
    }
}
