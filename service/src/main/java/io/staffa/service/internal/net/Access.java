package io.staffa.service.internal.net;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.staffa.format.StaffaException;
import java.net.InetAddress;
import java.nio.file.Path;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Where a process listens, and what it asks of those who come. */
public final class Access {
    public static final Access LOOPBACK = new Access(InetAddress.getLoopbackAddress(), null, null);

    private final InetAddress address;
    private final @Nullable String password;
    private final @Nullable SslContext tls;

    /** Refuses any address but loopback unless there is a password. */
    public Access(InetAddress address, @Nullable String password, @Nullable SslContext tls) {
        if (password != null && password.isEmpty()) {
            throw new StaffaException("The password is empty");
        }
        if (password == null && !address.isLoopbackAddress()) {
            throw new StaffaException(
                    "Other machines can reach " + address.getHostAddress() + ", so it needs a password");
        }
        this.address = address;
        this.password = password;
        this.tls = tls;
    }

    /** Reads a chain of certificates and its PKCS #8 key, both in PEM. */
    public static SslContext tlsOf(Path certificates, Path key) {
        try {
            return SslContextBuilder.forServer(certificates.toFile(), key.toFile())
                    .build();
        } catch (SSLException | IllegalArgumentException e) {
            throw new StaffaException("Cannot set up TLS. " + e.getMessage(), e);
        }
    }

    public InetAddress address() {
        return address;
    }

    public @Nullable String password() {
        return password;
    }

    public boolean usesTls() {
        return tls != null;
    }

    @Nullable
    SslContext tls() {
        return tls;
    }
}
