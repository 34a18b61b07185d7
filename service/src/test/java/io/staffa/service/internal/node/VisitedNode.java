package io.staffa.service.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.staffa.service.internal.cluster.Membership;
import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.tables.Source;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node on loopback, as a browser or Prometheus sees it. */
final class VisitedNode implements AutoCloseable {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    final Node node;

    VisitedNode(Source... tables) {
        this(Access.LOOPBACK, HttpPort.exactly(0), null, tables);
    }

    VisitedNode(Access access, HttpPort port, @Nullable Membership cluster, Source... tables) {
        node = new Node(new NodeSettings(List.of(tables), access, 0, 7, Duration.ofMinutes(1), cluster, port));
    }

    URI uri(String path) {
        return URI.create(node.pageUrl().orElseThrow() + path);
    }

    HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return CLIENT.send(HttpRequest.newBuilder(uri(path)).build(), BodyHandlers.ofString());
    }

    /** Returns the body, after checking the status. */
    String text(String path, int status) throws IOException, InterruptedException {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(path + ": " + response.body()).isEqualTo(status);
        return response.body();
    }

    /** Returns each series' value by its name and labels. */
    Map<String, Double> metrics() throws IOException, InterruptedException {
        return text("metrics", 200)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" ", -1))
                .collect(Collectors.toMap(words -> words[0], words -> Double.valueOf(words[1])));
    }

    @SuppressWarnings("unchecked")
    Map<String, Object> json(String path) throws IOException, InterruptedException {
        try (JsonParser json = new JsonFactory().createParser(text(path, 200))) {
            json.nextToken();
            return (Map<String, Object>) valueOf(json);
        }
    }

    private static Object valueOf(JsonParser json) throws IOException {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, Object> fields = new HashMap<>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    json.nextToken();
                    fields.put(name, valueOf(json));
                }
                yield fields;
            }
            case START_ARRAY -> {
                List<Object> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(valueOf(json));
                }
                yield items;
            }
            case VALUE_NULL -> null;
            case VALUE_STRING -> json.getText();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            default -> json.getNumberValue();
        };
    }

    @Override
    public void close() {
        node.close();
    }
}
