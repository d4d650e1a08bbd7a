package io.hudiexporter.settings.parse;

import static java.util.Objects.requireNonNull;

import io.hudiexporter.model.Text;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.settings.WebAccess.ClientCertificate;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads {@code --web.config.file}, whose keys are those of Prometheus's exporter-toolkit. */
public final class WebConfigFile {
    private static final Pattern BCRYPT = Pattern.compile("\\$2[aby]\\$(0[4-9]|[12]\\d|3[01])\\$[./A-Za-z0-9]{53}");
    private static final Map<String, ClientCertificate> CLIENT_AUTH = new TreeMap<>(Map.ofEntries(
            Map.entry("NoClientCert", ClientCertificate.NONE),
            Map.entry("VerifyClientCertIfGiven", ClientCertificate.VERIFIED_IF_GIVEN),
            Map.entry("RequireAndVerifyClientCert", ClientCertificate.REQUIRED)));
    private static final NavigableMap<String, String> PROTOCOLS =
            new TreeMap<>(Map.of("TLS12", "TLSv1.2", "TLS13", "TLSv1.3"));
    private static final List<String> HEADERS = List.of(
            "Content-Security-Policy",
            "Strict-Transport-Security",
            "X-Content-Type-Options",
            "X-Frame-Options",
            "X-XSS-Protection");

    /** Ignoring one of these would leave the server more open than its owner believes. */
    private static final List<String> UNSUPPORTED = List.of(
            "cipher_suites", "curve_preferences", "prefer_server_cipher_suites", "client_allowed_sans", "rate_limit");

    private WebConfigFile() {}

    /** Relative paths in the file start from its own folder. */
    public static WebAccess read(String typedPath, PathParser paths) {
        Path file = paths.file(typedPath);
        YamlValue root = refuseUnsupportedKeys(YamlFile.read(file, typedPath, "--web.config.file"))
                .allowOnlyKeys(List.of("tls_server_config", "http_server_config", "basic_auth_users"));
        YamlValue http = root.get("http_server_config").allowOnlyKeys(List.of("http2", "headers"));
        Map<String, String> users = new HashMap<>();
        root.get("basic_auth_users").entries().forEach((user, hash) -> {
            if (!BCRYPT.matcher(hash.text()).matches()) {
                throw hash.error("not a bcrypt hash; make one with htpasswd -nBC 10 USER");
            }
            users.put(user, hash.text());
        });
        Map<String, String> headers = new HashMap<>();
        http.get("headers")
                .allowOnlyKeys(HEADERS)
                .entries()
                .forEach((name, value) -> headers.put(name, Text.oneLine(value.text())));
        YamlValue tls = root.get("tls_server_config");

        return new WebAccess(
                tls.entries().isEmpty() ? null : tls(tls, paths.relativeTo(file)),
                Map.copyOf(users),
                Map.copyOf(headers));
    }

    /** Reads {@code --shard.peer-ca-file}, for which the toolkit's format has no key. */
    public static String readPeerCa(String typedPath, PathParser paths) {
        return YamlFile.readText(paths.file(typedPath), typedPath, "--shard.peer-ca-file");
    }

    private static WebAccess.Tls tls(YamlValue tls, PathParser paths) {
        refuseUnsupportedKeys(tls)
                .allowOnlyKeys(List.of(
                        "cert",
                        "cert_file",
                        "key",
                        "key_file",
                        "client_auth_type",
                        "client_ca",
                        "client_ca_file",
                        "min_version",
                        "max_version"));
        ClientCertificate clients = requireNonNull(
                CLIENT_AUTH.get(oneOf(tls.get("client_auth_type"), CLIENT_AUTH.keySet(), "NoClientCert")));
        Optional<String> clientCa = pem(tls, "client_ca", paths);
        if (clientCa.isPresent() == (clients == ClientCertificate.NONE)) {
            throw tls.error(
                    "client_ca_file and a client_auth_type that verifies clients go together; give both or neither");
        }
        String lowest = oneOf(tls.get("min_version"), PROTOCOLS.keySet(), PROTOCOLS.firstKey());
        String highest = oneOf(tls.get("max_version"), PROTOCOLS.keySet(), PROTOCOLS.lastKey());
        if (lowest.compareTo(highest) > 0) {
            throw tls.error("min_version is above max_version; swap them");
        }
        return new WebAccess.Tls(
                pem(tls, "cert", paths).orElseThrow(() -> tls.error("cert_file is required")),
                pem(tls, "key", paths).orElseThrow(() -> tls.error("key_file is required")),
                clients,
                clientCa.orElse(null),
                Set.copyOf(PROTOCOLS.subMap(lowest, true, highest, true).values()));
    }

    /** Reads the file that {@code NAME_file} names, or else takes the text of {@code NAME}. */
    private static Optional<String> pem(YamlValue tls, String name, PathParser paths) {
        return tls.get(name + "_file")
                .optional(typed -> YamlFile.readText(paths.file(typed), typed, name + "_file"))
                .or(() -> tls.get(name).optional(text -> text));
    }

    private static String oneOf(YamlValue value, Set<String> known, String otherwise) {
        String text = value.optional(typed -> typed).orElse(otherwise);
        if (!known.contains(text)) {
            throw value.error("\"" + text + "\" is not supported; use one of " + String.join(", ", known));
        }
        return text;
    }

    private static YamlValue refuseUnsupportedKeys(YamlValue parent) {
        for (String key : UNSUPPORTED) {
            if (!parent.get(key).isAbsent()) {
                throw parent.get(key).error("this exporter does not support " + key + "; remove it");
            }
        }
        return parent;
    }
}
