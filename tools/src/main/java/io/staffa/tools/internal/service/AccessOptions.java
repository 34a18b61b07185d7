package io.staffa.tools.internal.service;

import io.staffa.format.StaffaException;
import io.staffa.service.internal.net.Access;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say who can reach a process's ports. */
final class AccessOptions {
    /** An option's value would show in the list of processes. */
    private static final String PASSWORD = "STAFFA_PASSWORD";

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Where to listen; 127.0.0.1 by default. Any address but loopback needs a password in "
                    + PASSWORD + ".")
    String address = "127.0.0.1";

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Speak only TLS, with this chain of certificates in PEM.")
    @Nullable
    Path certificates;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, in PKCS #8 PEM.")
    @Nullable
    Path key;

    @SuppressWarnings("AddressSelection")
    Access toAccess() {
        if ((certificates == null) != (key == null)) {
            throw new StaffaException("Give both --tls-cert and --tls-key, or neither");
        }
        InetAddress bound;
        try {
            bound = InetAddress.getByName(address);
        } catch (UnknownHostException e) {
            throw new StaffaException("--bind " + address + " is no address, nor a known host's name", e);
        }
        String password = System.getenv(PASSWORD);
        if (!bound.isLoopbackAddress() && password == null) {
            throw new StaffaException(
                    "Other machines can reach " + address + ", so it needs a password. Set " + PASSWORD);
        }
        return new Access(
                bound, password, certificates == null || key == null ? null : Access.tlsOf(certificates, key));
    }
}
