package io.hudiexporter.web.http;

/** Ends a request with a status and a message for the caller. */
public final class HttpError extends RuntimeException {
    private final int status;

    public HttpError(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    /** The answer gets a {@code Retry-After} header. */
    public static HttpError tooMany(String what) {
        return new HttpError(429, "too many " + what + "; try again shortly");
    }

    public int status() {
        return status;
    }
}
