package io.hudiexporter.hints;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.hudiexporter.hudi.listing.InstantFileName;
import io.hudiexporter.model.Hint;
import io.hudiexporter.model.timeline.InstantState;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses Hudi's commit callback and S3's events, also inside the envelopes of SNS and EventBridge. */
public final class HintMessages {
    public static final int MAX_HINTS = 1_000;

    private static final int MAX_PATH_LENGTH = 4_096;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withCoercionConfig(
                    LogicalType.Textual,
                    texts -> Stream.of(CoercionInputShape.Integer, CoercionInputShape.Float, CoercionInputShape.Boolean)
                            .forEach(shape -> texts.setCoercion(shape, CoercionAction.Fail)))
            .build();

    /** The first {@code .hoodie} ends the table's path, so a metadata table's files match nothing. */
    private static final Pattern TIMELINE_FILE =
            Pattern.compile("(?s)((?:(?!\\.hoodie/)[^/]*/)*+)\\.hoodie/(?:[^./][^/]*/)?([^/]+)");

    private static final Pattern DELETION = Pattern.compile("Removed|Deleted|Expiration");

    private HintMessages() {}

    /** Only these fields are kept, since a callback also lists every file that the commit wrote. */
    record Message(
            @Nullable String basePath,
            @JsonProperty("Records") @Nullable List<S3Record> records,
            @JsonProperty("Message") @Nullable String inner,
            @JsonProperty("Event") @Nullable String testEvent,
            @JsonProperty("detail-type") @Nullable String detailType,
            @Nullable S3Object detail,
            @Nullable List<Hint> hints) {}

    record S3Record(@Nullable String eventName, @Nullable S3Object s3) {}

    record S3Object(@Nullable Bucket bucket, @Nullable Key object) {}

    record Bucket(@Nullable String name) {}

    record Key(@Nullable String key) {}

    /** The form in which shards pass hints on. */
    public record Forwarded(List<Hint> hints) {}

    /** Returns nothing for a message of another form, and no hints for one about other files. */
    public static Optional<List<Hint>> parse(byte[] body) {
        return read(body)
                .flatMap(message -> message.inner() == null
                        ? Optional.of(message)
                        : read(message.inner().getBytes(UTF_8)))
                .flatMap(HintMessages::hintsOf)
                .map(hints -> hints.filter(hint -> hint.path().length() <= MAX_PATH_LENGTH)
                        .distinct()
                        .limit(MAX_HINTS)
                        .toList());
    }

    private static Optional<Message> read(byte[] body) {
        try {
            return Optional.ofNullable(JSON.readValue(body, Message.class));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<Stream<Hint>> hintsOf(Message message) {
        if (message.basePath() != null) {
            return Optional.of(Stream.of(new Hint(message.basePath(), Hint.Change.COMMIT)));
        }
        if (message.records() != null) {
            return Optional.of(message.records().stream()
                    .filter(Objects::nonNull)
                    .flatMap(record -> ofObject(record.s3(), String.valueOf(record.eventName()), false)));
        }
        if (message.hints() != null) {
            return Optional.of(message.hints().stream()
                    .filter(hint -> hint != null && Objects.nonNull(hint.path()) && Objects.nonNull(hint.change())));
        }
        return message.detail() != null || message.testEvent() != null
                ? Optional.of(ofObject(message.detail(), String.valueOf(message.detailType()), true))
                : Optional.empty();
    }

    /** S3 encodes a key as a form does. EventBridge does not promise that, so both readings of its keys count. */
    private static Stream<Hint> ofObject(@Nullable S3Object object, String event, boolean mayBePlain) {
        String bucket = object == null || object.bucket() == null
                ? null
                : object.bucket().name();
        String key = object == null || object.object() == null
                ? null
                : object.object().key();
        return bucket == null || key == null || key.length() > MAX_PATH_LENGTH
                ? Stream.empty()
                : Stream.of(decoded(key), mayBePlain ? key : decoded(key))
                        .flatMap(spelling ->
                                ofKey(bucket, spelling, DELETION.matcher(event).find()).stream());
    }

    private static String decoded(String key) {
        try {
            return URLDecoder.decode(key, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return key;
        }
    }

    private static Optional<Hint> ofKey(String bucket, String key, boolean deleted) {
        Matcher file = TIMELINE_FILE.matcher(key);
        if (!file.matches()) {
            return Optional.empty();
        }
        Optional<Hint.Change> change = file.group(2).startsWith("hoodie.properties")
                ? Optional.of(Hint.Change.PROPERTIES)
                : InstantFileName.parse(file.group(2))
                        .map(name -> !deleted
                                        && name.state() == InstantState.COMPLETED
                                        && name.action().isWrite()
                                ? Hint.Change.COMMIT
                                : Hint.Change.OTHER);
        return change.map(kind -> new Hint("s3://" + bucket + "/" + file.group(1), kind));
    }
}
