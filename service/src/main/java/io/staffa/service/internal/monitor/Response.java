package io.staffa.service.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;

/** The answer to an HTTP request. The type is the value of Content-Type. */
public record Response(HttpResponseStatus status, String type, String body) {
    /** A page may load only this server's own files, run no inline script, and never turn text into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'";

    public static Response ok(String type, String body) {
        return new Response(HttpResponseStatus.OK, type, body);
    }

    public static Response text(HttpResponseStatus status, String line) {
        return new Response(status, "text/plain; charset=utf-8", line + "\n");
    }

    FullHttpResponse toHttp(boolean hasBody) {
        byte[] bytes = body.getBytes(UTF_8);
        FullHttpResponse http = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, status, hasBody ? Unpooled.wrappedBuffer(bytes) : Unpooled.EMPTY_BUFFER);
        http.headers()
                .set("Content-Type", type)
                .set("Content-Length", bytes.length)
                .set("Connection", "close")
                .set("Cache-Control", "no-store")
                .set("Content-Security-Policy", POLICY)
                .set("Cross-Origin-Resource-Policy", "same-origin")
                .set("X-Content-Type-Options", "nosniff");
        if (status.equals(HttpResponseStatus.UNAUTHORIZED)) {
            http.headers().set("WWW-Authenticate", "Basic realm=\"Staffa\", charset=\"UTF-8\"");
        } else if (status.equals(HttpResponseStatus.METHOD_NOT_ALLOWED)) {
            http.headers().set("Allow", "GET, HEAD");
        }
        return http;
    }
}
