package io.hudiexporter.cli;

import io.hudiexporter.app.ExporterOptions;
import io.hudiexporter.app.WebAccessFile;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.parse.HttpAddress;
import io.hudiexporter.settings.parse.ListenAddress;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.settings.parse.WebConfigFile;
import io.hudiexporter.web.WebSettings;
import io.hudiexporter.web.shards.PeerTls;
import io.hudiexporter.web.shards.PeerUrl;
import java.net.URI;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of the commands that run a web server. */
final class WebOptions {
    private static final Pattern PREFIX = Pattern.compile("(/(?!\\.\\.?(/|$))[\\w.~-]+)*");

    @Option(
            names = "--web.listen-address",
            paramLabel = "HOST:PORT",
            description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    private String listenAddress = "127.0.0.1:10834";

    @Option(
            names = "--web.route-prefix",
            paramLabel = "PATH",
            description = "A path to put before all routes (default: the path of --web.external-url).")
    private @Nullable String routePrefix;

    @Option(names = "--no-web.ui", description = "Turn off the page and the API (/ui and /api).")
    private boolean withoutApi;

    @Option(
            names = "--web.config.file",
            paramLabel = "FILE",
            description = "A file with TLS and password settings, in the format of Prometheus's exporter-toolkit.")
    private @Nullable String webConfigFile;

    @Option(
            names = "--shard.peer-url",
            paramLabel = "URL",
            description =
                    "The address of every shard, with {shard} for its index, so that each can list the whole fleet.")
    private @Nullable String peerUrl;

    @Option(
            names = "--shard.peer-ca-file",
            paramLabel = "FILE",
            description = "The authorities that sign the other shards' certificates (default: those of the JVM).")
    private @Nullable String peerCaFile;

    /** Also reads the file of passwords and certificates once, so that a mistake in it is reported now. */
    ExporterOptions exporterOptions(ProcessEnvironment process, CommonOptions common, Supplier<Settings> settings) {
        ExporterOptions options = new ExporterOptions(
                settings.get(), settings, common.shard(), settings(common), () -> access(process), StateFolder.NONE);
        requireTlsToPeers(options.web().peerUrl(), access(process));
        return options;
    }

    private WebAccess access(ProcessEnvironment process) {
        WebAccess access = WebAccessFile.read(webConfigFile, process.paths());
        return peerCaFile == null ? access : access.withPeerCa(peerCa(peerCaFile, process));
    }

    private static String peerCa(String file, ProcessEnvironment process) {
        String authorities = WebConfigFile.readPeerCa(file, process.paths());
        PeerTls.problemWith(authorities).ifPresent(problem -> {
            throw new SettingsException(file + ": " + problem + "; give --shard.peer-ca-file certificates in PEM");
        });
        return authorities;
    }

    /** A password that arrived over TLS must not go on in clear. */
    private static void requireTlsToPeers(@Nullable PeerUrl url, WebAccess access) {
        if (url != null && !url.usesTls() && access.tls() != null) {
            throw new SettingsException("--shard.peer-url: --web.config.file turns TLS on, so begin it with https://");
        }
        if (access.peerCa() != null && (url == null || !url.usesTls())) {
            throw new SettingsException(
                    "--shard.peer-ca-file has no effect without a --shard.peer-url that begins with https://");
        }
    }

    private WebSettings settings(CommonOptions common) {
        ListenAddress address = Flags.parse("--web.listen-address", listenAddress, ListenAddress::parse)
                .orElseThrow();
        String externalUrl = common.externalUrl().orElse(null);
        String prefix = Flags.parse("--web.route-prefix", routePrefix, WebOptions::prefix)
                .orElse(externalUrl == null ? "" : URI.create(externalUrl).getRawPath());
        return new WebSettings(
                address.host(),
                address.port(),
                externalUrl,
                prefix,
                !withoutApi,
                Flags.parse(
                                "--shard.peer-url",
                                peerUrl,
                                typed -> PeerUrl.parse(typed, common.shard().count()))
                        .orElse(null));
    }

    static String externalUrl(String typed) {
        URI url = HttpAddress.parse(typed)
                .orElseThrow(
                        () -> new SettingsException(
                                "not a usable address; write it as in https://hudi.example.com/exporter, with no password or query"));
        return url.getScheme() + "://" + url.getRawAuthority() + prefix(url.getRawPath());
    }

    private static String prefix(String typed) {
        String prefix = ("/" + typed.strip()).replaceAll("/+", "/").replaceFirst("/$", "");
        if (!PREFIX.matcher(prefix).matches()) {
            throw new SettingsException(
                    "\"" + typed + "\" cannot prefix routes; use letters, digits, dashes and slashes");
        }
        return prefix;
    }
}
