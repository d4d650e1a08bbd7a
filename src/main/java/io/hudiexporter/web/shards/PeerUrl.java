package io.hudiexporter.web.shards;

import io.hudiexporter.settings.parse.HttpAddress;
import io.hudiexporter.settings.parse.SettingsException;
import java.util.stream.IntStream;

/** The address of every shard, with {@code {shard}} in place of its index and with no trailing slash. */
public record PeerUrl(String template) {
    private static final String PLACEHOLDER = "{shard}";

    /** The messages leave out what was typed, since it may hold a password. */
    public static PeerUrl parse(String typed, int shardCount) {
        if (!typed.contains(PLACEHOLDER)) {
            throw new SettingsException(
                    "it needs {shard} in place of a shard's index, as in http://hudi-{shard}.internal:10834");
        }
        PeerUrl url = new PeerUrl(typed.strip().replaceFirst("/+$", ""));
        IntStream.range(0, shardCount)
                .filter(shard -> !isUsable(url.of(shard)))
                .findFirst()
                .ifPresent(shard -> {
                    throw new SettingsException("not a usable address for shard " + shard
                            + "; write it as in http://hudi-{shard}.internal:10834, with no password or query");
                });
        return url;
    }

    public boolean usesTls() {
        return template.startsWith("https:");
    }

    String of(int shard) {
        return template.replace(PLACEHOLDER, String.valueOf(shard));
    }

    /** A URI takes any text after the colon of a host that it does not understand. */
    private static boolean isUsable(String url) {
        return HttpAddress.parse(url)
                .filter(address ->
                        address.getHost() != null || address.getRawAuthority().matches("[\\w.-]+(:\\d{1,5})?"))
                .isPresent();
    }
}
