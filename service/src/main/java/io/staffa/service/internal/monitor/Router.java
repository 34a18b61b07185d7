package io.staffa.service.internal.monitor;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.lang.System.Logger;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may be answered, and by which route. Thread-safe. */
final class Router {
    static final String HEALTH = "/health";

    private static final String BASIC = "Basic ";
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d{1,5})?");
    private static final Logger LOG = System.getLogger(Router.class.getName());

    private final @Nullable String password;
    private final Map<String, Route> routes;

    Router(@Nullable String password, Map<String, Route> routes) {
        this.password = password;
        this.routes = Map.copyOf(routes);
    }

    Response answer(HttpRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return Response.text(METHOD_NOT_ALLOWED, "This server is read-only");
        }
        // Otherwise any web site could point its own name at loopback, and read this server through a visitor's
        // browser.
        if (password == null
                && !LOOPBACK.matcher(request.headers().get("Host", "")).matches()) {
            return Response.text(FORBIDDEN, "Without a password, this server answers only as localhost or 127.0.0.1");
        }
        String path;
        Map<String, String> parameters = new HashMap<>();
        try {
            QueryStringDecoder uri = new QueryStringDecoder(request.uri());
            path = uri.path();
            uri.parameters().forEach((name, values) -> parameters.put(name, values.get(0)));
        } catch (IllegalArgumentException e) {
            return Response.text(BAD_REQUEST, "The address has a broken % escape");
        }
        // Another site may link to the page, but may not make its visitors run searches.
        if (!parameters.isEmpty() && request.headers().get("Sec-Fetch-Site", "").endsWith("-site")) {
            return Response.text(FORBIDDEN, "This request came from another site");
        }
        if (isAuthorized(request.headers().get("Authorization", ""))) {
            return run(path, parameters);
        }
        if (path.equals(HEALTH)) {
            // A load balancer needs only the status, and the reason may name tables and hosts.
            var status = run(path, parameters).status();
            return Response.text(status, status.reasonPhrase());
        }
        return Response.text(UNAUTHORIZED, "Give the password, with any user name");
    }

    private boolean isAuthorized(String header) {
        if (password == null) {
            return true;
        }
        if (!header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return false;
        }
        byte[] pair;
        try {
            pair = Base64.getDecoder().decode(header.substring(BASIC.length()).strip());
        } catch (IllegalArgumentException e) {
            return false;
        }
        int colon = new String(pair, ISO_8859_1).indexOf(':');
        // The time that this takes depends only on the length of its first argument.
        return colon >= 0
                && MessageDigest.isEqual(Arrays.copyOfRange(pair, colon + 1, pair.length), password.getBytes(UTF_8));
    }

    private Response run(String path, Map<String, String> parameters) {
        Route route = routes.get(path);
        try {
            return route == null
                    ? Response.text(NOT_FOUND, "Nothing is here. Try /metrics or /health")
                    : route.answer(parameters);
        } catch (RuntimeException | Error e) {
            LOG.log(Logger.Level.ERROR, "Cannot answer " + path, e);
            return Response.text(INTERNAL_SERVER_ERROR, "A fault in Staffa, which the log shows");
        }
    }
}
