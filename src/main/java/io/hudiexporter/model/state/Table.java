package io.hudiexporter.model.state;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.settings.TableSettings;

/** A table that discovery found: its id, the name of its source, and the settings that apply to it. */
public record Table(String id, String source, Location location, TableSettings settings) {
    private static final int LONGEST_NAME = 200;

    /** What people call it: the name in its properties, or else its folder's. */
    public String nameBy(TableInfo info) {
        return Text.cut(requireNonNullElse(info.name(), location.name()), LONGEST_NAME);
    }
}
