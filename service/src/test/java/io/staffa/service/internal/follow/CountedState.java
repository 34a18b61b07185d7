package io.staffa.service.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** The rows of a table whose first row counts its transactions, with the digest that {@link #DIGEST} makes of them. */
record CountedState(int transaction, String digest) {
    static final String DIGEST = "md5(string_agg(concat_ws(',', id, n, s), ';' ORDER BY id))";

    /** Takes rows of id, n and s, in order. */
    static CountedState of(List<? extends List<?>> rows) {
        String text = rows.stream()
                .map(row -> row.get(0) + "," + row.get(1) + "," + row.get(2))
                .collect(Collectors.joining(";"));
        try {
            return new CountedState(
                    Integer.parseInt(rows.get(0).get(1).toString()),
                    HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8))));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
