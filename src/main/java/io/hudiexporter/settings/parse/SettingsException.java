package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Secrets;

/** A mistake in settings or flags. The message is one line with the cause and the fix. */
public final class SettingsException extends RuntimeException {
    public SettingsException(String message) {
        super(Secrets.safeLine(message));
    }

    /** Prefixes the message with where the mistake was found. */
    public SettingsException at(String place) {
        return new SettingsException(place + ": " + getMessage());
    }
}
