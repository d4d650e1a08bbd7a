package io.hudiexporter.events;

import static io.hudiexporter.testing.MadeUpTable.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.Page;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.event.EventQuery;
import io.hudiexporter.model.event.TableEvent;
import io.hudiexporter.model.timeline.TimeRange;
import io.hudiexporter.poll.Probe;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whenever polls and restarts come, the events are those of an observer that saw every step. */
class ObserverPropertyTest {
    private static final int STEPS = 120;
    private static final EventQuery FROM_THE_START =
            new EventQuery(EnumSet.allOf(EventKind.class), null, new TimeRange(Instant.EPOCH, null), 10_000);

    @TempDir
    Path lake;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 24));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void pollsAtRandomMomentsMissOnlyWhatLeftNoTrace(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        RandomHistory history = new RandomHistory(lake.resolve("t"), seed % 2 == 0 ? 5 : 8, random);
        Probe observer = new Probe(lake.resolve("t")).at(START);
        Probe sampler = new Probe(lake.resolve("t")).at(START);
        observer.poll();
        sampler.poll();
        Set<String> everything = new HashSet<>();
        Set<String> visible = new HashSet<>();
        List<EventKind> ofTable = new ArrayList<>();
        int resetsSeen = 0;
        int versionSeen = history.version();
        boolean knewInstants = false;

        for (int step = 0, nextPoll = 0; step < STEPS; step++) {
            history.step();
            Instant now = history.now().plusSeconds(45);
            observer.at(now).timeline();
            everything.addAll(history.traces());
            if (step == nextPoll || step == STEPS - 1) {
                nextPoll = step + 1 + random.nextInt(random.nextBoolean() ? 3 : 25);
                // Without the restart, layout 2 would show new properties only ten polls later.
                boolean restart = random.nextInt(3) == 0 || history.version() != versionSeen;
                (restart ? sampler.restart() : sampler).at(now).timeline();
                visible.addAll(history.traces());
                if (history.resets() > resetsSeen && knewInstants) {
                    ofTable.add(EventKind.RESET);
                } else if (history.version() != versionSeen) {
                    ofTable.add(EventKind.TABLE_CHANGE);
                }
                resetsSeen = history.resets();
                versionSeen = history.version();
                knewInstants = !history.traces().isEmpty();
            }
        }

        List<Event> observed = observer.events();
        assertThat(traces(observed)).containsExactlyInAnyOrderElementsOf(everything);
        assertThat(essence(sampler.events())).isEqualTo(essence(leaving(visible, observed)));
        assertThat(sampler.events(EventKind.RESET, EventKind.TABLE_CHANGE))
                .map(Event::kind)
                .isEqualTo(ofTable);

        Page<TableEvent> fromStorage = sampler.restartWithoutJournal().events(FROM_THE_START);
        assertThat(fromStorage.truncated()).isFalse();
        assertThat(essence(fromStorage.items().stream().map(TableEvent::event).toList()))
                .isEqualTo(essence(leaving(history.traces(), observed)));
    }

    private static List<String> traces(List<Event> events) {
        return events.stream()
                .filter(event -> event.action() != null && event.change() == null)
                .map(event -> event.kind().label() + " " + event.instant())
                .toList();
    }

    private static List<Event> leaving(Set<String> traces, List<Event> events) {
        return events.stream()
                .filter(event -> traces.contains(
                        (event.change() != null ? "ingestion" : event.kind().label()) + " " + event.instant()))
                .toList();
    }

    /** All but a service's title: layout 2 does not archive when its last attempt began. */
    private static List<String> essence(List<Event> events) {
        return events.stream()
                .filter(event -> event.action() != null)
                .map(event -> String.join(
                        " ",
                        event.kind().label(),
                        event.instant(),
                        event.action().label(),
                        event.time() + "/" + event.end(),
                        event.end() == null ? event.title() : "",
                        event.text()))
                .toList();
    }
}
