package io.hudiexporter.web.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import at.favre.lib.crypto.bcrypt.BCrypt;
import at.favre.lib.crypto.bcrypt.LongPasswordStrategies;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hudiexporter.model.Digests;
import io.hudiexporter.model.Faults;
import io.hudiexporter.settings.WebAccess;
import io.hudiexporter.web.http.HttpError;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import io.vertx.ext.web.RoutingContext;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets a request through if it has a known user's password. Only the server's event loop touches the fields. */
public final class BasicAuth {
    private static final Pattern HEADER = Pattern.compile("(?i)Basic +([A-Za-z0-9+/]+=*) *");
    private static final BCrypt.Verifyer BCRYPT =
            BCrypt.verifyer(BCrypt.Version.VERSION_2A, LongPasswordStrategies.truncate(BCrypt.Version.VERSION_2A));
    private static final int MAX_CACHED_LOGINS = 1_000;
    private static final int MAX_PENDING_CHECKS = 32;

    private final Supplier<WebAccess> access;

    /** bcrypt is slow on purpose. It gets one thread, so that wrong passwords cannot take the CPU from polls. */
    private final WorkerExecutor bcryptThread;

    /** The fingerprints of correct logins, which need not wait for bcrypt again. */
    private final Cache<String, Boolean> accepted = Caffeine.newBuilder()
            .maximumSize(MAX_CACHED_LOGINS)
            .executor(Runnable::run)
            .build();

    private final String salt = UUID.randomUUID().toString();

    /** Requests with the same login share one check. */
    private final Map<String, Future<Boolean>> pendingChecks = new HashMap<>();

    public BasicAuth(Vertx vertx, String threadName, Supplier<WebAccess> access) {
        this.access = access;
        this.bcryptThread = vertx.createSharedWorkerExecutor(threadName, 1);
    }

    public void check(RoutingContext context) {
        Map<String, String> users = access.get().users();
        if (users.isEmpty()) {
            context.next();
            return;
        }
        Login login = Login.of(context.request().getHeader("Authorization")).orElseThrow(() -> unauthorized(context));
        // An unknown name is checked too, so that the time taken does not reveal which names exist.
        String hash = users.getOrDefault(login.user(), users.values().iterator().next());
        boolean known = users.containsKey(login.user());
        String fingerprint = Digests.sha256Hex(String.join("\0", salt, hash, login.user(), login.password()));
        if (known && accepted.getIfPresent(fingerprint) != null) {
            context.next();
            return;
        }
        Future<Boolean> check = pendingChecks.get(fingerprint);
        if (check == null) {
            if (pendingChecks.size() >= MAX_PENDING_CHECKS) {
                throw HttpError.tooMany("logins are being checked");
            }
            check = bcryptThread.executeBlocking(
                    () -> BCRYPT.verify(login.password().getBytes(UTF_8), hash.getBytes(UTF_8)).verified, false);
            pendingChecks.put(fingerprint, check);
        }
        check.onComplete(verified -> {
            pendingChecks.remove(fingerprint);
            if (known && verified.succeeded() && verified.result()) {
                accepted.put(fingerprint, true);
                context.next();
            } else if (verified.failed() && Faults.isOutOfMemory(verified.cause())) {
                context.fail(verified.cause());
            } else {
                context.fail(unauthorized(context));
            }
        });
    }

    private static HttpError unauthorized(RoutingContext context) {
        context.response().putHeader("WWW-Authenticate", "Basic realm=\"hudi-timeline-exporter\", charset=\"UTF-8\"");
        return new HttpError(401, "a user name and password are needed");
    }

    private record Login(String user, String password) {
        static Optional<Login> of(@Nullable String header) {
            Matcher basic = header == null ? null : HEADER.matcher(header);
            if (basic == null || !basic.matches()) {
                return Optional.empty();
            }
            try {
                String[] parts = new String(Base64.getDecoder().decode(basic.group(1)), UTF_8).split(":", 2);
                return parts.length == 2 ? Optional.of(new Login(parts[0], parts[1])) : Optional.empty();
            } catch (IllegalArgumentException notBase64) {
                return Optional.empty();
            }
        }
    }
}
