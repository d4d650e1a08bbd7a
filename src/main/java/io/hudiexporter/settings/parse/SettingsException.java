package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Secrets;

/** Something that the user can put right. The message is one line with the cause and the fix. */
public final class SettingsException extends RuntimeException {
    public SettingsException(String message) {
        super(Secrets.safeLine(message));
    }

    /** The same problem, with where it was found in front. */
    public SettingsException at(String place) {
        return new SettingsException(place + ": " + getMessage());
    }
}
