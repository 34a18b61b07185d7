package io.staffa.service.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.net.Listener;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Serves /metrics, /health and any further routes over HTTP. */
public final class Monitor implements AutoCloseable {
    static final int MOST_CONNECTIONS = 128;

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Access access;
    private final ExecutorService workers =
            Executors.newCachedThreadPool(new DefaultThreadFactory("staffa-http-worker", true));

    /** Oldest first. Only the listener's one thread uses it. */
    private final Deque<Channel> connections = new ArrayDeque<>();

    private final Listener listener;

    /**
     * Listens at once. Port 0 is any that is free.
     *
     * @param problem gives what is wrong now, or nothing while all is well. It is called on any thread
     */
    public Monitor(Access access, int port, PrometheusRegistry metrics, Supplier<Optional<String>> problem) {
        this(access, port, metrics, problem, Map.of());
    }

    /** Also serves routes, by their paths. Each request has a thread, so a route that is slow must limit its own calls. */
    public Monitor(
            Access access,
            int port,
            PrometheusRegistry metrics,
            Supplier<Optional<String>> problem,
            Map<String, Route> routes) {
        this(access, port, metrics, problem, routes, PATIENCE);
    }

    Monitor(
            Access access,
            int port,
            PrometheusRegistry metrics,
            Supplier<Optional<String>> problem,
            Map<String, Route> routes,
            Duration patience) {
        this.access = access;
        Map<String, Route> all = new HashMap<>(routes);
        all.put("/metrics", parameters -> scrape(metrics));
        all.put(Router.HEALTH, parameters -> healthOf(problem.get()));
        Router router = new Router(access.password(), all);
        listener = new Listener("staffa-http", access, port, 1, (channel, count) -> {
            admit(channel);
            Exchange.begin(channel, router, workers, patience);
        });
    }

    public int port() {
        return listener.port();
    }

    /** Returns where a browser on this machine finds it, with a closing slash. */
    public String url() {
        InetAddress address = access.address();
        String host = address.isAnyLocalAddress() ? "localhost" : NetUtil.toAddressString(address);
        return (access.usesTls() ? "https://" : "http://") + NetUtil.toSocketAddressString(host, port()) + "/";
    }

    /** The oldest connection makes room. Turning the newest away would let idle clients shut out a health check. */
    private void admit(Channel channel) {
        if (connections.size() == MOST_CONNECTIONS) {
            var unused = connections.remove().close();
        }
        connections.add(channel);
        var unused = channel.closeFuture().addListener(closed -> connections.remove(channel));
    }

    private static Response scrape(PrometheusRegistry metrics) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, metrics.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Response.ok(PrometheusTextFormatWriter.CONTENT_TYPE, text.toString(UTF_8));
    }

    private static Response healthOf(Optional<String> problem) {
        return Response.text(
                problem.isEmpty() ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE,
                problem.orElse("OK"));
    }

    @Override
    public void close() {
        listener.close();
        workers.shutdown();
    }
}
