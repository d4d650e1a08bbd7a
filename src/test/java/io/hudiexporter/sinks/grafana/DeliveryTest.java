package io.hudiexporter.sinks.grafana;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.journal.JournalException;
import io.hudiexporter.journal.JournalRoom;
import io.hudiexporter.model.Digests;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.event.AnnotationResult;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.settings.GrafanaSettings;
import io.hudiexporter.testing.Daemon;
import io.hudiexporter.testing.Eventually;
import io.hudiexporter.testing.GrafanaStandIn;
import io.hudiexporter.testing.GrafanaStandIn.Outcome;
import io.hudiexporter.testing.MadeUpEvents;
import io.hudiexporter.testing.TestClock;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest {
    private static final Location TABLE = new Location("/lake/t");

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(START);
    private final List<String> wanted = new ArrayList<>();
    private GrafanaStandIn grafana;
    private GrafanaSettings settings;
    private JournalRoom room;
    private AnnotationDelivery delivery;

    @BeforeEach
    void start() throws Exception {
        grafana = new GrafanaStandIn();
        settings = GrafanaSettings.OFF.overlaidWith(
                grafana.url(),
                Files.writeString(folder.resolve("token"), "first\n").toString());
        loseTheJournal();
    }

    @AfterEach
    void stop() {
        grafana.close();
    }

    @Test
    void anAnnotationHasItsTagsItsTimesAndALink() throws Exception {
        Event region = new Event(
                EventKind.COMPACTION,
                "1",
                Action.COMPACTION,
                START.minusSeconds(60),
                START,
                "Compacted",
                "One\nTwo",
                "nightly",
                null,
                null);
        record(List.of(region));
        run(Duration.ofSeconds(5));

        assertThat(grafana.annotations())
                .containsExactly(new GrafanaStandIn.Stored(
                        1,
                        START.minusSeconds(60).toEpochMilli(),
                        START.toEpochMilli(),
                        List.of("hudi", "kind:compaction", "table:lake.t"),
                        "<b>Compacted</b><br>One<br>Two<br>Writer: nightly<br><a href=\"http://e/ui?table=lake.t&amp;x\" target=\"_blank\">Details</a><br><small>"
                                + Digests.sha256Hex("lake.t/compaction/1").substring(0, 20) + "</small>"));
    }

    @Test
    void onlyTheWantedKindsWithinTheBackfillArePosted() throws Exception {
        record(List.of(MadeUpEvents.at(EventKind.ROLLBACK, START.minus(Duration.ofHours(23)))));
        List<Event> others = List.of(
                MadeUpEvents.at(EventKind.ROLLBACK, START.minus(Duration.ofHours(25))),
                MadeUpEvents.at(EventKind.CLEAN, START),
                MadeUpEvents.at(EventKind.INGESTION, START));
        JournalRoom.record(room.journal, TABLE, "lake.t", MadeUpEvents.NO_MEMORY, others, null);
        assertEachArrivesOnce();

        settings = new GrafanaSettings(
                settings.url(), settings.tokenFile(), Duration.ofHours(24), Set.of(EventKind.CLEAN), 600);
        wanted.add(new TableEvent("lake.t", others.get(1)).id());
        assertEachArrivesOnce();
    }

    @Test
    void withNoBackfillWhatHappensAfterTheStartIsStillPosted() throws Exception {
        settings = new GrafanaSettings(settings.url(), settings.tokenFile(), Duration.ZERO, settings.kinds(), 600);
        run(Duration.ofMinutes(2));
        JournalRoom.record(
                room.journal,
                TABLE,
                "lake.t",
                MadeUpEvents.NO_MEMORY,
                List.of(MadeUpEvents.at(EventKind.ROLLBACK, START.minusSeconds(1))),
                null);
        record(List.of(MadeUpEvents.at(EventKind.ROLLBACK, START.plusSeconds(30))));

        assertEachArrivesOnce();
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 502, 503, 404, 302, 0})
    void anOutageIsWaitedOutWithFewRequests(int status) throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 5));
        grafana.inject((method, body) -> Outcome.refusedWith(status));
        run(Duration.ofMinutes(10));

        assertThat(delivery.countOf(AnnotationResult.FAILED)).isBetween(20L, 25L);
        assertThat(room.journal.outbox().waiting()).isEqualTo(5);
        grafana.heal();
        assertEachArrivesOnce();
        assertThat(room.journal.outbox().waiting()).isZero();
    }

    @Test
    void whatWasWaitingIsPostedHoweverLongTheOutageAndThroughARestart() throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 2));
        GrafanaSettings reachable = settings;
        settings = settings.overlaidWith("http://127.0.0.1:" + Daemon.freePort(), null);
        run(Duration.ofSeconds(5));
        clock.advance(Duration.ofDays(10));
        restart();
        settings = reachable;

        assertEachArrivesOnce();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 500, 504})
    void aPostThatLandsWithoutItsAnswerIsNotRepeated(int status) throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 3));
        grafana.inject((method, body) -> method.equals("POST") ? new Outcome(true, status) : Outcome.NORMAL);

        assertEachArrivesOnce();
        assertThat(delivery.countOf(AnnotationResult.DUPLICATE)).isEqualTo(3);
    }

    @Test
    void aPostThatIsStillOnItsWayIsGivenTimeToLand() throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 1));
        List<String> delayed = new CopyOnWriteArrayList<>();
        grafana.inject(
                (method, body) -> method.equals("POST") && delayed.add(body) ? Outcome.REQUEST_LOST : Outcome.NORMAL);
        run(Duration.ofSeconds(1));
        grafana.heal();
        restart();
        run(AnnotationDelivery.LATE_ARRIVAL_WAIT.minusSeconds(2));
        grafana.land(delayed.get(0));

        assertEachArrivesOnce();
    }

    @Test
    void aGrafanaThatNeverAnswersIsGivenUpOn() {
        grafana.inject((method, body) -> {
            new CountDownLatch(1).await();
            return Outcome.NORMAL;
        });

        assertThatThrownBy(() -> new AnnotationsApi(Duration.ofMillis(300)).find(settings, List.of(), START, START))
                .hasMessageContaining("has not answered in 300ms");
    }

    @ParameterizedTest
    @CsvSource({"second, Editor", "first, Viewer"})
    void aNewTokenIsPickedUpFromTheFile(String accepted, String role) throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 3));
        grafana.accept(accepted, role);
        run(Duration.ofMinutes(2));
        assertThat(grafana.annotations()).isEmpty();

        grafana.accept("second", "Editor");
        Files.delete(folder.resolve("token"));
        run(Duration.ofMinutes(1));
        Files.writeString(folder.resolve("token"), "second");
        assertEachArrivesOnce();
    }

    @Test
    void withoutTheJournalNothingIsPostedAgainEvenAtAnotherTimeAndAmongThousands() throws Exception {
        List<Event> events = MadeUpEvents.series(EventKind.COMPACTION, 3);
        record(events);
        assertEachArrivesOnce();
        for (int i = 1; i <= 2_500; i++) {
            grafana.land("{\"time\":" + START.plusSeconds(i).toEpochMilli()
                    + ",\"text\":\"other\",\"tags\":[\"hudi\",\"kind:compaction\",\"table:lake.t\"]}");
        }
        loseTheJournal();
        JournalRoom.record(
                room.journal,
                TABLE,
                "lake.t",
                MadeUpEvents.NO_MEMORY,
                events.stream()
                        .map(event -> new Event(
                                event.kind(),
                                event.instant(),
                                event.action(),
                                event.time().plus(Duration.ofHours(14)),
                                null,
                                "Moved",
                                "",
                                null,
                                null,
                                null))
                        .toList(),
                null);
        run(Duration.ofSeconds(5));

        assertThat(grafana.annotations()).hasSize(2_503);
        assertThat(delivery.countOf(AnnotationResult.DUPLICATE)).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"400, 1", "500, 0"})
    void oneEventThatGrafanaRefusesHoldsUpNoOther(int status, int dropped) throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 4));
        String refused = wanted.remove(3);
        grafana.inject((method, body) -> body.contains(refused) ? Outcome.refusedWith(status) : Outcome.NORMAL);

        assertEachArrivesOnce();
        assertThat(delivery.countOf(AnnotationResult.DROPPED)).isEqualTo(dropped);
        assertThat(room.journal.outbox().waiting()).isEqualTo(1 - dropped);
    }

    @Test
    void requestsAreSpacedAndRetryAfterIsHeeded() throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 40));
        settings = new GrafanaSettings(settings.url(), settings.tokenFile(), settings.backfill(), settings.kinds(), 20);
        run(Duration.ofMinutes(1));
        assertThat(grafana.requests()).isEqualTo(20);
        assertThat(grafana.eventIds()).as("the newest first").startsWith(wanted.get(39));

        grafana.inject((method, body) -> Outcome.refusedWith(429));
        assertThat(delivery.step(settings)).isEqualTo(Duration.ofSeconds(90));
    }

    @Test
    void aFullDiskPostsNothingTwice() throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 3));
        grafana.inject((method, body) -> {
            try {
                room.setFull(method.equals("POST") || !grafana.annotations().isEmpty());
            } catch (JournalException e) {
                throw new IllegalStateException(e);
            }
            return Outcome.NORMAL;
        });
        run(Duration.ofMinutes(3));
        assertThat(grafana.annotations()).hasSize(1);

        grafana.heal();
        room.setFull(false);
        assertEachArrivesOnce();
    }

    @Test
    void noTextIsTooLongOrTooOddToBeStored() throws Exception {
        record(List.of(new Event(
                EventKind.SCHEMA_CHANGE,
                "1",
                Action.COMMIT,
                START,
                null,
                "\0\uD83D" + "\"".repeat(9_000),
                "😀\"".repeat(90_000),
                null,
                null,
                null)));

        assertEachArrivesOnce();
        assertThat(grafana.annotations().get(0).text())
                .startsWith("<b>\uFFFD?&quot;")
                .contains("<br>😀&quot;😀");
    }

    @ParameterizedTest
    @ValueSource(strings = {"glsa_a1", "glsa_a1\r\n", "\uFEFF glsa_a1 \n\n", "Bearer glsa_a1", "\"glsa_a1\"\n"})
    void aTokenIsReadAsPeopleSaveIt(String text) throws Exception {
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            assertThat(TokenFile.read(Files.writeString(folder.resolve("token"), text, charset)
                            .toString()))
                    .isEqualTo("glsa_a1");
        }
    }

    @Test
    void aTokenFileOverTheLimitIsRefusedAndNotCut() throws Exception {
        String file = Files.writeString(folder.resolve("token"), "a".repeat((16 << 10) + 1))
                .toString();

        assertThatThrownBy(() -> TokenFile.read(file)).hasMessageEndingWith("is over the limit of 16.0 KiB");
    }

    @Test
    void aFileThatIsNoTokenIsNotQuoted() throws Exception {
        String file = Files.writeString(folder.resolve("token"), "glsa_a1\nX-Other: b\n")
                .toString();

        assertThatThrownBy(() -> TokenFile.read(file))
                .hasMessageContaining("more than a token")
                .hasMessageNotContaining("glsa");
    }

    @Test
    void aBadTokenIsNamedAsACauseOfA403() {
        grafana.allowAnonymousViewers();
        grafana.accept("second", "Editor");

        try (AnnotationsApi api = new AnnotationsApi(AnnotationsApi.TIMEOUT)) {
            assertThatThrownBy(() -> api.post(settings, new Annotation(START, null, List.of("hudi"), "text")))
                    .hasMessageContainingAll("403", "token is missing or not valid", "anonymous access", "Editor role");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClosedSinkLeavesNoThread(boolean grafanaHangs) throws Exception {
        record(MadeUpEvents.series(EventKind.COMPACTION, 1));
        if (grafanaHangs) {
            grafana.inject((method, body) -> {
                new CountDownLatch(1).await();
                return Outcome.NORMAL;
            });
        }
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<Thread> started;

        try (GrafanaSink sink = new GrafanaSink(room.journal, () -> settings, event -> null, clock)) {
            sink.start();
            Eventually.holds(() -> assertThat(grafana.requests()).isEqualTo(grafanaHangs ? 1 : 2));
            started = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread ->
                            !before.contains(thread) && thread.getName().matches("grafana.*|HttpClient.*"))
                    .toList();
        }

        assertThat(started).map(Thread::getName).contains("grafana").anyMatch(name -> name.endsWith("SelectorManager"));
        Eventually.holds(() -> assertThat(started).noneMatch(Thread::isAlive));
    }

    private void record(List<Event> events) throws JournalException {
        JournalRoom.record(room.journal, TABLE, "lake.t", MadeUpEvents.NO_MEMORY, events, null);
        events.forEach(event -> wanted.add(new TableEvent("lake.t", event).id()));
    }

    private void loseTheJournal() throws JournalException {
        room = new JournalRoom(clock);
        restart();
    }

    private void restart() {
        delivery = new AnnotationDelivery(
                room.journal.outbox(),
                new AnnotationsApi(AnnotationsApi.TIMEOUT),
                event -> "http://e/ui?table=" + event.table() + "&x",
                clock);
    }

    private void run(Duration duration) throws InterruptedException {
        for (Instant end = clock.instant().plus(duration); clock.instant().isBefore(end); ) {
            clock.advance(delivery.step(settings));
        }
    }

    private void assertEachArrivesOnce() throws InterruptedException {
        run(Duration.ofMinutes(5));
        assertThat(grafana.eventIds()).containsExactlyInAnyOrderElementsOf(wanted);
    }
}
