package io.hudiexporter.poll;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.diagnosis.Diagnosis;
import io.hudiexporter.diagnosis.rules.DiagnosisInput;
import io.hudiexporter.diagnosis.rules.PolledTable;
import io.hudiexporter.discovery.DiscoveredTable;
import io.hudiexporter.discovery.WatchedSource;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.StateFolder;
import io.hudiexporter.metrics.Exposition;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.query.QueryFailedException;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.settings.PollSettings;
import io.hudiexporter.settings.SeriesSet;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.settings.Source;
import io.hudiexporter.settings.TableSettings;
import io.hudiexporter.testing.FaultyStorage;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.MadeUpTable;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.Scrape;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Watches one table, a poll at a time, on a clock that the test moves. */
public final class Probe {
    public final TestClock clock = new TestClock(MadeUpTable.START.plus(Duration.ofHours(1)));
    public final FaultyStorage storage = new FaultyStorage();

    private final Table watched;
    private GrafanaSettings grafana = GrafanaSettings.OFF;
    private Journal journal;
    private TablePoller table;

    public Probe(Path base) {
        this(base, TableSettings.NONE);
    }

    /** The table's parent folder is its source. */
    public Probe(Path base, TableSettings settings) {
        watched = new Table("lake.t", "lake", new Location(base.toString()), settings);
        restartWithoutJournal();
    }

    public static Probe ofSample(String name, Path folder) throws IOException {
        return new Probe(SampleTables.OURS.unpack(name, folder.resolve(name))).at(SampleTables.JUST_WRITTEN);
    }

    public Probe at(Instant moment) {
        clock.set(moment);
        return this;
    }

    public Probe after(Duration duration) {
        clock.advance(duration);
        return this;
    }

    /** As a process that posts annotations. */
    public Probe backfilling() {
        grafana = GrafanaSettings.OFF.overlaidWith("http://127.0.0.1:1", null);
        return restart();
    }

    /** As after a clean stop, with all that earlier polls gave the journal written. */
    public Probe restart() {
        try {
            journal.flush();
        } catch (JournalException e) {
            throw new IllegalStateException(e);
        }
        table = watch(journal, PollMode.WATCHING);
        return this;
    }

    public Probe restartWithoutJournal() {
        if (journal != null) {
            journal.close();
        }
        journal = new Journal(clock);
        try {
            journal.open(StateFolder.NONE);
        } catch (JournalException e) {
            throw new IllegalStateException(e);
        }
        return restart();
    }

    /** Also checks that findings that were kept from an earlier poll are what the rules would say now. */
    public TableSnapshot poll() {
        table.poll();
        TableSnapshot snapshot = table.snapshot();
        if (snapshot.isUp()) {
            PolledTable polled = PolledTable.of(watched, snapshot.lastPoll(), false);
            DiagnosisInput input = new DiagnosisInput(watched, polled, null, table.interval(), null, clock.instant());
            assertThat(snapshot.findings())
                    .as("findings at %s", clock.instant())
                    .isEqualTo(Diagnosis.of(input).findings());
        }
        return snapshot;
    }

    /** Does not poll. */
    public TableSnapshot published() {
        return table.snapshot();
    }

    /** As {@code check} sees the table: once, and with nothing remembered. */
    public TableSnapshot look() {
        TablePoller once = watch(null, PollMode.SINGLE_LOOK);
        once.poll();
        return once.snapshot();
    }

    /** Polls, and expects that to succeed. */
    public Timeline timeline() {
        TableSnapshot snapshot = poll();
        assertThat(snapshot.failure()).isNull();
        return snapshot.lastPoll().timeline();
    }

    /** Polls. */
    public Scrape scrape() throws IOException {
        StringWriter text = new StringWriter();
        Exposition.writeTables(text, SeriesSet.ALL, List.of(poll()), clock.instant());
        return Scrape.parse(text.toString());
    }

    /** Polls, and gives what the journal holds: of these kinds, or of all. */
    public List<Event> events(EventKind... kinds) throws JournalException {
        timeline();
        return feed().ofAll(MadeUpEvents.EVERYTHING).items().stream()
                .map(TableEvent::event)
                .filter(event -> kinds.length == 0 || List.of(kinds).contains(event.kind()))
                .toList();
    }

    /** Polls, and answers as the API does for this table. */
    public Page<TableEvent> events(EventQuery query) throws QueryFailedException {
        timeline();
        Optional<Page<TableEvent>> recorded = feed().fromJournal(watched, query);
        return recorded.isPresent() ? recorded.get() : feed().fromJournalAndStorage(table.queries(), query);
    }

    /** Polls. */
    public TableQueries view() {
        timeline();
        return table.queries();
    }

    private EventFinder feed() {
        return new EventFinder(journal, () -> List.of(watched));
    }

    private TablePoller watch(Journal kept, PollMode mode) {
        Location location = watched.location();
        WatchedSource source =
                new WatchedSource(Settings.DEFAULTS, Source.of("lake", location.parent()), storage, clock);
        // No idle back-off, so that an interval is always a minute.
        PollSettings poll = new PollSettings(
                Duration.ofMinutes(1), Duration.ofMinutes(1), Duration.ofMinutes(15), Duration.ofMinutes(1), 1);
        return new TablePoller(
                new TableAssignment(
                        watched,
                        new DiscoveredTable(source, location, location),
                        poll,
                        Settings.DEFAULTS.withGrafana(grafana).eventBackfill()),
                SharedServices.withJournal(kept),
                mode,
                clock);
    }
}
