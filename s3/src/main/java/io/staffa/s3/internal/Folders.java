package io.staffa.s3.internal;

import io.staffa.format.storage.Storage.Entry;
import java.net.HttpURLConnection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Shows a bucket's flat keys as files and folders. */
public record Folders(S3Client client) {
    /** Names such as {@code a.csv} and {@code a-1} are listed between the file {@code a} and the folder {@code a/}. */
    private static final int NAMES_PER_STAT = 32;

    /** One listing finds a file, a folder or nothing, where a HEAD would leave the last two open. */
    public Optional<Entry> stat(ObjectName name) {
        if (name.isBucket()) {
            firstNames(name, "", 1);
            return Optional.of(folder(name));
        }
        ListObjectsV2Response page;
        try {
            page = firstNames(name, name.key(), NAMES_PER_STAT);
        } catch (S3Exception e) {
            if (e.statusCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            return Optional.of(statUnlisted(name).orElseThrow(() -> e));
        }
        return entriesOf(name, List.of(page)).stream()
                .filter(entry -> entry.location().equals(name.toString()))
                .findFirst()
                .or(() -> Boolean.TRUE.equals(page.isTruncated()) && holdsKeys(name)
                        ? Optional.of(folder(name))
                        : Optional.empty());
    }

    public List<Entry> list(ObjectName folder) {
        List<ListObjectsV2Response> pages = Interrupts.setAsideFor(() ->
                client
                        .listObjectsV2Paginator(
                                listing(folder, folder.folderPrefix()).build())
                        .stream()
                        .toList());
        // Its location would be this folder's own, and leaving it out would silently lose its rows.
        if (pages.stream().flatMap(Folders::prefixesOf).anyMatch((folder.folderPrefix() + "/")::equals)) {
            throw Failures.of("list", folder, "some keys in it have two slashes in a row. Rename them");
        }
        return entriesOf(folder, pages);
    }

    /** An empty folder is a marker, whose key ends in a slash. Other programs make those. */
    public void delete(ObjectName name) {
        stat(name).ifPresent(entry -> {
            if (name.isBucket() || (entry.folder() && !list(name).isEmpty())) {
                throw Failures.of("delete", name, name.isBucket() ? "it is a bucket" : "the folder is not empty");
            }
            new ObjectName(name.bucket(), entry.folder() ? name.folderPrefix() : name.key()).delete(client);
        });
    }

    /** A policy may allow reading an object, but not listing it. */
    private Optional<Entry> statUnlisted(ObjectName name) {
        try {
            return name.head(client).map(object -> new Entry(name.toString(), object.contentLength(), false));
        } catch (S3Exception e) {
            // A reply to HEAD has no body, so the listing's refusal tells more.
            return Optional.empty();
        }
    }

    private boolean holdsKeys(ObjectName folder) {
        ListObjectsV2Response page = firstNames(folder, folder.folderPrefix(), 1);
        return !page.contents().isEmpty() || !page.commonPrefixes().isEmpty();
    }

    /** A page may be empty though more follow, as where many versions of objects were deleted. */
    private ListObjectsV2Response firstNames(ObjectName in, String prefix, int count) {
        return Interrupts.setAsideFor(() ->
                client.listObjectsV2Paginator(listing(in, prefix).maxKeys(count).build()).stream()
                        .filter(page -> !page.contents().isEmpty()
                                || !page.commonPrefixes().isEmpty()
                                || !Boolean.TRUE.equals(page.isTruncated()))
                        .findFirst()
                        .orElseThrow());
    }

    private static ListObjectsV2Request.Builder listing(ObjectName in, String prefix) {
        // XML cannot carry every character of a key. Ceph repeats the prefix unencoded, and the SDK fails on a percent
        // sign in that.
        return ListObjectsV2Request.builder()
                .bucket(in.bucket())
                .prefix(prefix)
                .delimiter("/")
                .encodingType(prefix.contains("%") ? null : EncodingType.URL);
    }

    /** Leaves out the markers of folders: a key that ends in a slash, or an empty object with a folder's name. */
    private static List<Entry> entriesOf(ObjectName in, List<ListObjectsV2Response> pages) {
        Set<String> folders = pages.stream()
                .flatMap(Folders::prefixesOf)
                .map(prefix -> prefix.substring(0, prefix.length() - 1))
                .collect(Collectors.toSet());
        Stream<Entry> files = pages.stream()
                .flatMap(page -> page.contents().stream())
                .filter(object ->
                        !object.key().endsWith("/") && !(object.size() == 0 && folders.contains(object.key())))
                .map(object -> new Entry(new ObjectName(in.bucket(), object.key()).toString(), object.size(), false));
        return Stream.concat(files, folders.stream().map(key -> folder(new ObjectName(in.bucket(), key))))
                .sorted(Comparator.comparing(Entry::location))
                .toList();
    }

    private static Stream<String> prefixesOf(ListObjectsV2Response page) {
        return page.commonPrefixes().stream().map(CommonPrefix::prefix);
    }

    private static Entry folder(ObjectName name) {
        return new Entry(name.toString(), 0, true);
    }
}
