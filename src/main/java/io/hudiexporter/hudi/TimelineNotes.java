package io.hudiexporter.hudi;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.TableInfo;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.schema.SchemaNormalizer;
import java.util.ArrayList;
import java.util.List;

/** Tells an operator what could not be read from a timeline. */
final class TimelineNotes {
    private static final int NEWEST_KNOWN_VERSION = 10;
    private static final int MAX_FILES_NAMED = 5;

    private TimelineNotes() {}

    static List<String> of(List<String> listingNotes, TableInfo info, List<TimelineInstant> instants) {
        List<String> notes = new ArrayList<>(listingNotes);
        if (info.version() != null && info.version() > NEWEST_KNOWN_VERSION) {
            notes.add("Table version " + info.version() + " is newer than this exporter knows, and is read as version "
                    + NEWEST_KNOWN_VERSION + ".");
        }
        List<String> fileNotes = new ArrayList<>();
        TimelineInstant schemaOverLimit = null;
        for (TimelineInstant instant : instants) {
            if (instant.summary() instanceof InstantSummary.Unreadable file) {
                fileNotes.add(file.fileName() + " " + file.reason() + ".");
            } else if (instant.summary() instanceof InstantSummary.Commit commit
                    && commit.schema() != null
                    && commit.schema().isOverLimit()) {
                schemaOverLimit = instant;
            }
        }
        notes.addAll(abridge(fileNotes));
        if (schemaOverLimit != null) {
            notes.add("The schema of " + schemaOverLimit.describe() + " is over the limit of "
                    + SchemaNormalizer.MAX_FIELDS + " fields or " + SchemaNormalizer.MAX_DEPTH
                    + " levels, so its columns and changes are unknown.");
        }
        return notes;
    }

    /** Keeps the first few notes on unreadable files, and counts the others. */
    static List<String> abridge(List<String> fileNotes) {
        if (fileNotes.size() <= MAX_FILES_NAMED) {
            return fileNotes;
        }
        List<String> abridged = new ArrayList<>(fileNotes.subList(0, MAX_FILES_NAMED));
        abridged.add(Text.count(fileNotes.size() - MAX_FILES_NAMED, "more file") + " cannot be read.");
        return abridged;
    }
}
