package io.staffa.reader.internal.source;

/**
 * Tells a file from any other that has had its place.
 *
 * @param fingerprint the checksum of its whole content, from its footer
 */
public record FileIdentity(String location, long fingerprint) {}
