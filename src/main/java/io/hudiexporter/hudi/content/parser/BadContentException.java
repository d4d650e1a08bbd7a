package io.hudiexporter.hudi.content.parser;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The store delivered a file that cannot be decoded. The reason completes the sentence "the file ...". */
public final class BadContentException extends IOException {
    private static final String MALFORMED = "is neither valid JSON nor valid Avro";

    private final boolean overLimit;

    private BadContentException(String reason, @Nullable Throwable cause, boolean overLimit) {
        super(reason, cause);
        this.overLimit = overLimit;
    }

    public BadContentException(String reason) {
        this(reason, null, false);
    }

    public BadContentException(String reason, Throwable cause) {
        this(reason, cause, false);
    }

    static BadContentException malformed() {
        return new BadContentException(MALFORMED);
    }

    public static BadContentException malformed(Throwable cause) {
        return new BadContentException(MALFORMED, cause);
    }

    /** For a file that may be intact, but exceeds one of the exporter's limits. */
    public static BadContentException overLimit(String reason) {
        return new BadContentException(reason, null, true);
    }

    public boolean isOverLimit() {
        return overLimit;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
