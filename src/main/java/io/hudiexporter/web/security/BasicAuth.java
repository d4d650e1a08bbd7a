package io.hudiexporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import io.hudiexporter.model.Digests;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.http.HttpError;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.RoutingContext;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets a request pass when it names a user and that user's password. Its state belongs to the server's event loop. */
public final class BasicAuth {
    private static final Pattern HEADER = Pattern.compile("(?i)Basic +([A-Za-z0-9+/]+=*) *");
    private static final BCrypt.Verifyer BCRYPT =
            BCrypt.verifyer(BCrypt.Version.VERSION_2A, LongPasswordStrategies.truncate(BCrypt.Version.VERSION_2A));
    private static final int MOST_REMEMBERED = 1_000;
    private static final int MOST_WAITING = 32;

    private final Supplier<WebAccess> access;

    /** bcrypt is slow on purpose. With one thread for it, guessing cannot take the poller's CPU. */
    private final WorkerExecutor checker;

    /** Fingerprints of the logins that were right, which pass without waiting. */
    private final Set<String> accepted = new HashSet<>();

    private final String salt = UUID.randomUUID().toString();
    private int waiting;

    public BasicAuth(Vertx vertx, Supplier<WebAccess> access) {
        this.access = access;
        this.checker = vertx.createSharedWorkerExecutor("bcrypt", 1);
    }

    public void check(RoutingContext context) {
        Map<String, String> users = access.get().users();
        if (users.isEmpty()) {
            context.next();
            return;
        }
        Login login = Login.of(context.request().getHeader("Authorization")).orElseThrow(() -> refusal(context));
        // An unknown name is checked too, so that the time taken does not tell which names exist.
        String hash = users.getOrDefault(login.user(), users.values().iterator().next());
        boolean known = users.containsKey(login.user());
        String fingerprint = Digests.sha256Hex(String.join("\0", salt, hash, login.user(), login.password()));
        if (known && accepted.contains(fingerprint)) {
            context.next();
            return;
        }
        if (waiting >= MOST_WAITING) {
            context.response().putHeader("Retry-After", "1");
            throw new HttpError(429, "too many logins are being checked; try again shortly");
        }
        waiting++;
        checker.executeBlocking(
                        () -> BCRYPT.verify(login.password().getBytes(UTF_8), hash.getBytes(UTF_8)).verified, false)
                .onComplete(verdict -> {
                    waiting--;
                    if (known && verdict.succeeded() && verdict.result()) {
                        remember(fingerprint);
                        context.next();
                    } else {
                        context.fail(refusal(context));
                    }
                });
    }

    private void remember(String fingerprint) {
        if (accepted.size() >= MOST_REMEMBERED) {
            accepted.clear();
        }
        accepted.add(fingerprint);
    }

    private static HttpError refusal(RoutingContext context) {
        context.response().putHeader("WWW-Authenticate", "Basic realm=\"hudi-timeline-exporter\", charset=\"UTF-8\"");
        return new HttpError(401, "a user name and password are needed");
    }

    private record Login(String user, String password) {
        static Optional<Login> of(@Nullable String header) {
            Matcher basic = HEADER.matcher(requireNonNullElse(header, ""));
            try {
                String text = basic.matches() ? new String(Base64.getDecoder().decode(basic.group(1)), UTF_8) : "";
                int colon = text.indexOf(':');
                return colon < 0
                        ? Optional.empty()
                        : Optional.of(new Login(text.substring(0, colon), text.substring(colon + 1)));
            } catch (IllegalArgumentException notBase64) {
                return Optional.empty();
            }
        }
    }
}
