package io.hudiexporter.notifications;

import io.hudiexporter.testing.Contents;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** A made-up table below {@code lake}, whose instants take the real time. */
final class CommittingTable {
    final String id;
    final MadeUpTable files;

    private final List<String> commits = new ArrayList<>();
    private Instant last = Instant.EPOCH;

    CommittingTable(Path folder, String name) throws IOException {
        this(folder, name, 9);
    }

    CommittingTable(Path folder, String name, int version) throws IOException {
        id = "lake." + name.replace('/', '.');
        files = new MadeUpTable(folder.resolve("lake").resolve(name), version);
    }

    String commit() throws IOException {
        return complete(begin(), Contents.upsert(1));
    }

    String begin() throws IOException {
        return begin("deltacommit");
    }

    String complete(String instant, byte[] content) throws IOException {
        files.complete(instant, "deltacommit", next(), content);
        commits.add(instant);
        return instant;
    }

    String clean() throws IOException {
        String instant = begin("clean");
        files.complete(instant, "clean", next(), Contents.clean(3, instant));
        return instant;
    }

    /** The instants of its commits, in the order of completion. */
    List<String> commits() {
        return List.copyOf(commits);
    }

    /** The time of the last change. */
    Instant changedAt() {
        return last;
    }

    private String begin(String action) throws IOException {
        String instant = files.request(action, next(), Contents.EMPTY);
        files.start(instant, action, last);
        return instant;
    }

    private Instant next() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        last = now.isAfter(last) ? now : last.plusMillis(1);
        return last;
    }
}
