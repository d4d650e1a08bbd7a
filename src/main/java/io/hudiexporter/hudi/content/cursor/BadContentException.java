package io.hudiexporter.hudi.content.cursor;

import java.io.IOException;

/** The store delivered the file, and it is not what its name promises. The message completes "the file ...". */
public final class BadContentException extends IOException {
    public BadContentException(String reason) {
        super(reason);
    }

    public BadContentException(String reason, Throwable cause) {
        super(reason, cause);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
