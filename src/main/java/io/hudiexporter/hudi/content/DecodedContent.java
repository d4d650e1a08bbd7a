package io.hudiexporter.hudi.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * An instant file as JSON.
 *
 * @param truncated whether anything was left out; each such place holds a {@code _truncated} count
 */
public record DecodedContent(JsonNode tree, boolean truncated) {
    public Content asContent() {
        return Content.of("the decoded file", tree.toString().getBytes(UTF_8));
    }
}
