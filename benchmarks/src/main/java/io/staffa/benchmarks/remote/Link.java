package io.staffa.benchmarks.remote;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/**
 * Puts every HTTP request of the SDK, retries included, through a {@link Traffic}. A proxy would do the same, but copy
 * each byte twice more on the cores that the readers need.
 */
final class Link implements SdkHttpClient {
    private static final int MOST_BYTES_AT_ONCE = 128 << 10;

    private final SdkHttpClient http;
    private volatile Traffic traffic = new Traffic(Network.UNLIMITED);

    Link(SdkHttpClient http) {
        this.http = http;
    }

    /** Returns the traffic that requests belong to from now on. */
    Traffic switchTo(Network network) {
        Traffic next = new Traffic(network);
        traffic = next;
        return next;
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        ExecutableHttpRequest real = http.prepareRequest(request);
        long sent = request.httpRequest()
                .firstMatchingHeader("Content-Length")
                .map(Long::parseLong)
                .orElse(0L);
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                Traffic.Request counted = traffic.begin();
                try {
                    if (sent > 0) {
                        counted.carry(sent, System.nanoTime());
                    }
                    return paced(real.call(), counted);
                } catch (IOException | RuntimeException e) {
                    counted.end();
                    throw e;
                }
            }

            @Override
            public void abort() {
                real.abort();
            }
        };
    }

    @Override
    public void close() {
        http.close();
    }

    private static HttpExecuteResponse paced(HttpExecuteResponse response, Traffic.Request request) {
        AbortableInputStream body = response.responseBody().orElse(null);
        if (body == null) {
            request.end();
            return response;
        }
        return HttpExecuteResponse.builder()
                .response(response.httpResponse())
                .responseBody(AbortableInputStream.create(new PacedBody(body, request), () -> {
                    request.end();
                    body.abort();
                }))
                .build();
    }

    private static final class PacedBody extends FilterInputStream {
        private final Traffic.Request request;
        private long lastArrival = System.nanoTime();

        PacedBody(InputStream body, Traffic.Request request) {
            super(body);
            this.request = request;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            int count = in.readNBytes(bytes, start, Math.min(length, MOST_BYTES_AT_ONCE));
            if (count == 0 && length > 0) {
                request.end();
                return -1;
            }
            lastArrival = request.carry(count, lastArrival);
            return count;
        }

        @Override
        public void close() throws IOException {
            request.end();
            in.close();
        }
    }
}
