package io.hudiexporter.web;

import org.jspecify.annotations.Nullable;

/**
 * Where the server listens, and the URL by which users reach it.
 *
 * @param host null for all addresses
 * @param port 0 for any free one
 * @param externalUrl with no trailing slash; null to derive it from the address
 * @param routePrefix empty, or a path that starts with a slash and does not end in one
 * @param serveApi whether anything under {@code /api} and {@code /ui} answers
 */
public record WebSettings(
        @Nullable String host, int port, @Nullable String externalUrl, String routePrefix, boolean serveApi) {}
