package io.staffa.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.ssl.SslContext;
import io.staffa.service.internal.net.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate for loopback, as a node reads it, and a client that trusts it. */
public record SelfSigned(SslContext node, SSLContext client) {
    private static final String SECRET = "changeit";

    public static SelfSigned in(Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        keytool.addAll(List.of("-genkeypair -keyalg EC -dname CN=node -ext san=ip:127.0.0.1".split(" ")));
        keytool.addAll(List.of("-keystore", store.toString(), "-storepass", SECRET));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), SECRET.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(keys);
        SSLContext client = SSLContext.getInstance("TLS");
        client.init(null, trust.getTrustManagers(), null);
        return new SelfSigned(
                Access.tlsOf(
                        pem(folder, "CERTIFICATE", keys.getCertificate("mykey").getEncoded()),
                        pem(
                                folder,
                                "PRIVATE KEY",
                                keys.getKey("mykey", SECRET.toCharArray()).getEncoded())),
                client);
    }

    private static Path pem(Path folder, String kind, byte[] bytes) throws IOException {
        return Files.writeString(
                folder.resolve(kind),
                "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + kind
                        + "-----\n");
    }
}
