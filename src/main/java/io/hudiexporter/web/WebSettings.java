package io.hudiexporter.web;

import io.hudiexporter.web.shards.PeerUrl;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens, and the URL by which users reach it.
 *
 * @param host null for all addresses
 * @param port 0 for any free one
 * @param externalUrl with no trailing slash; null to derive it from the address
 * @param routePrefix empty, or a path that starts with a slash and does not end in one
 * @param serveApi whether anything under {@code /api} and {@code /ui} answers
 * @param peerUrl null if the other shards are never asked
 */
public record WebSettings(
        @Nullable String host,
        int port,
        @Nullable String externalUrl,
        String routePrefix,
        boolean serveApi,
        @Nullable PeerUrl peerUrl) {

    public WebSettings(
            @Nullable String host, int port, @Nullable String externalUrl, String routePrefix, boolean serveApi) {
        this(host, port, externalUrl, routePrefix, serveApi, null);
    }
}
