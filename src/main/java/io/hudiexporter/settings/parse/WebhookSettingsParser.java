package io.hudiexporter.settings.parse;

import io.hudiexporter.model.TextDecoder;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.settings.Glob;
import io.hudiexporter.settings.WebhookSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Parses the {@code webhooks}. No error quotes a URL, a secret or a header's value. */
record WebhookSettingsParser(Function<String, String> expand, PathParser paths) {
    private static final int MAX_WEBHOOKS = 50;
    private static final int MAX_SECRET_FILE_BYTES = 4096;
    private static final int MIN_KEY_BYTES = 8;
    private static final Pattern OWN_HEADER =
            Pattern.compile("(?i)connection|content-(length|type)|expect|host|upgrade|transfer-encoding|webhook-.*");

    List<WebhookSettings> parse(YamlValue webhooks) {
        Map<String, WebhookSettings> byName = new LinkedHashMap<>();
        for (YamlValue item : webhooks.items()) {
            WebhookSettings webhook = webhook(item);
            if (byName.put(webhook.name(), webhook) != null) {
                throw item.error("two webhooks are named \"" + webhook.name() + "\"; rename one");
            }
        }
        if (byName.size() > MAX_WEBHOOKS) {
            throw webhooks.error("too many; the most is " + MAX_WEBHOOKS);
        }
        return List.copyOf(byName.values());
    }

    private WebhookSettings webhook(YamlValue webhook) {
        webhook.allowOnlyKeys(List.of("name", "url", "secret_file", "headers", "kinds", "match"));
        YamlValue kinds = webhook.get("kinds");
        return new WebhookSettings(
                webhook.get("name").as(WebhookSettingsParser::name),
                webhook.get("url").as(typed -> url(expand.apply(typed).strip())),
                webhook.get("secret_file")
                        .optional(typed -> secret(paths.file(expand.apply(typed))))
                        .orElse(null),
                headers(webhook.get("headers")),
                kinds.isAbsent() ? EnumSet.allOf(EventKind.class) : GrafanaSettingsParser.kinds(kinds),
                new Glob(webhook.get("match").optional(String::strip).orElse("*")));
    }

    private static String name(String typed) {
        if (!typed.matches("[A-Za-z0-9._-]{1,100}")) {
            throw new SettingsException("not a name; use letters, digits, dots, dashes and underscores");
        }
        return typed;
    }

    private static URI url(String text) {
        SettingsException unusable = new SettingsException(
                "not a usable address; write it as in https://airflow.example.com/hook, with no underscore in the host, and give any password under headers");
        try {
            URI url = new URI(text);
            if (url.getScheme() == null
                    || !url.getScheme().matches("(?i)https?")
                    || url.getHost() == null
                    || url.getRawUserInfo() != null
                    || url.getPort() > 0xFFFF) {
                throw unusable;
            }
            return url;
        } catch (URISyntaxException e) {
            throw unusable;
        }
    }

    private Map<String, String> headers(YamlValue headers) {
        Map<String, String> values = new HashMap<>();
        headers.entries().forEach((name, value) -> {
            // Such a name may include its value, so the error does not quote it.
            if (!name.matches("[A-Za-z0-9_.-]+")) {
                throw headers.error("not a header; write \"Name: value\", with a space after the colon");
            }
            if (OWN_HEADER.matcher(name).matches()) {
                throw value.error("the exporter sets this header itself");
            }
            String text = value.as(expand).strip();
            if (!text.matches("[ -~]+")) {
                throw value.error("a header's value must be one line of ASCII");
            }
            values.put(name, text);
        });
        return values;
    }

    private static String secret(Path file) {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = TextDecoder.decode(in.readNBytes(MAX_SECRET_FILE_BYTES), CodingErrorAction.REPLACE)
                    .strip();
        } catch (IOException e) {
            throw new SettingsException(
                    file + (e instanceof NoSuchFileException ? " does not exist" : " cannot be read"));
        }
        if (keyLength(text.replaceFirst("^whsec_", "")) < MIN_KEY_BYTES) {
            throw new SettingsException(file + " does not hold a key of at least " + MIN_KEY_BYTES
                    + " bytes in Base64; make one with: echo whsec_$(openssl rand -base64 32)");
        }
        return text;
    }

    private static int keyLength(String base64) {
        try {
            return Base64.getDecoder().decode(base64).length;
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }
}
