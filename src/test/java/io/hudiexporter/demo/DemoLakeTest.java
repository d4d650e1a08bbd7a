package io.hudiexporter.demo;

import static io.hudiexporter.testing.MadeUpTable.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hudiexporter.hudi.Archive;
import io.hudiexporter.hudi.content.ContentQuery;
import io.hudiexporter.hudi.content.DecodedContent;
import io.hudiexporter.model.event.Event;
import io.hudiexporter.model.event.EventKind;
import io.hudiexporter.model.timeline.Action;
import io.hudiexporter.model.timeline.InstantState;
import io.hudiexporter.model.timeline.InstantSummary;
import io.hudiexporter.model.timeline.Timeline;
import io.hudiexporter.model.timeline.TimelineInstant;
import io.hudiexporter.model.timeline.TimelineZone;
import io.hudiexporter.poll.Probe;
import io.hudiexporter.query.TableQueries;
import io.hudiexporter.testing.Scrape;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoLakeTest {
    @TempDir
    Path folder;

    private DemoLake lake;

    @BeforeEach
    void build() throws IOException {
        lake = new DemoLake(folder, START);
    }

    @ParameterizedTest
    @CsvSource({"sales/orders, 9, 0", "sales/payments, 6, 8", "catalog/products, 9, 0"})
    void healthyTablesGoOnCommittingAtBelievableDurations(String path, int version, int offsetHours)
            throws IOException {
        Probe probe = new Probe(folder.resolve(path));
        probe.at(START).poll();
        double inserted = 0;
        for (int minutes = 2; minutes <= 30; minutes += 2) {
            Scrape scrape = advance(probe, Duration.ofMinutes(minutes));
            double records = scrape.all("hudi_ingestion_records_total").stream()
                    .mapToDouble(Scrape.Line::value)
                    .sum();
            assertThat(records).isGreaterThan(inserted);
            inserted = records;
            assertThat(scrape.all("hudi_table_finding")).isEmpty();
        }

        Timeline timeline = probe.timeline();
        assertThat(timeline.info().version()).isEqualTo(version);
        assertThat(timeline.zone())
                .isEqualTo(new TimelineZone(ZoneOffset.ofHours(offsetHours), TimelineZone.Method.INFERRED));
        assertThat(timeline.notes()).isEmpty();
        assertThat(timeline.instants())
                .hasSizeBetween(20, 30)
                .filteredOn(TimelineInstant::isIngestion)
                .allSatisfy(commit -> assertThat(commit.duration().orElseThrow())
                        .isBetween(Duration.ofSeconds(5), Duration.ofMinutes(1)));
    }

    @Test
    void oneCompactionHasBeenFailingForHours() throws IOException {
        Scrape scrape = advance(new Probe(folder.resolve("web/clicks")), Duration.ZERO);

        assertThat(scrape.value("hudi_table_finding", "finding=compaction_stuck"))
                .isOne();
        assertThat(scrape.value("hudi_instant_pending_oldest_age_seconds", "action=compaction"))
                .isBetween(4 * 3600.0, 5 * 3600.0);
        assertThat(scrape.value("hudi_compaction_failed_attempts")).isEqualTo(2);
    }

    @Test
    void aSchemaHasChangedAndChangesOnceMoreWithinAMinute() throws IOException {
        Probe probe = new Probe(folder.resolve("crm/customers"));

        assertThat(advance(probe, Duration.ZERO).value("hudi_schema_last_change_timestamp_seconds"))
                .isLessThan(Scrape.seconds(START));
        assertThat(advance(probe, Duration.ofMinutes(1)).value("hudi_schema_changes_total", "compatibility=compatible"))
                .isOne();
        assertThat(advance(probe, Duration.ofMinutes(10)).all("hudi_schema_changes_total"))
                .map(Scrape.Line::value)
                .containsExactly(1.0, 0.0);
    }

    @ParameterizedTest
    @CsvSource({
        "catalog/stock, schema_breaking_change",
        "web/sessions, write_abandoned metadata_compaction_stalled archival_blocked",
        "ops/shipments, retry_loop",
        "ops/sensors, ingestion_stale"
    })
    void eachSickTableHasItsOneAlert(String path, String findings) throws IOException {
        Probe probe = new Probe(folder.resolve(path));
        for (Duration sinceStart : List.of(Duration.ZERO, Duration.ofMinutes(30))) {
            assertThat(advance(probe, sinceStart).all("hudi_table_finding"))
                    .singleElement()
                    .matches(line -> findings.startsWith(line.labels().get("finding")));
            assertThat(probe.poll().findings())
                    .map(finding -> finding.kind().label())
                    .containsExactly(findings.split(" ", -1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sales/orders", "sales/payments"})
    void anInstantIsTheSameOnceItIsArchived(String path) throws Exception {
        Probe probe = new Probe(folder.resolve(path)).at(START);
        List<TimelineInstant> before = probe.timeline().instants().stream()
                .filter(TimelineInstant::isCompleted)
                .toList();
        assertThat(before).map(TimelineInstant::action).contains(Action.DELTACOMMIT, Action.COMPACTION, Action.CLEAN);

        for (int minutes = 5; minutes <= 20; minutes += 5) {
            advance(probe, Duration.ofMinutes(minutes));
        }

        TableQueries queries = probe.view();
        for (TimelineInstant active : before) {
            Archive.Detail<DecodedContent> archived = queries.archived(
                            active.key(), InstantState.COMPLETED, ContentQuery.tree(queries.mask()))
                    .orElseThrow();
            assertThat(archived.content()).isNotNull();
            assertThat(archived.instant().action()).isEqualTo(active.action());
            assertThat(archived.instant().duration()).isEqualTo(active.duration());
            assertThat(archived.instant().commit().map(InstantSummary.Commit::totals))
                    .isEqualTo(active.commit().map(InstantSummary.Commit::totals));
            if (active.action() == Action.COMPACTION) {
                assertThat(queries.archived(active.key(), InstantState.REQUESTED, ContentQuery.SUMMARY)
                                .orElseThrow()
                                .content()
                                .plan()
                                .largest())
                        .isNotEmpty();
            }
        }
    }

    @Test
    void aNamedWriterHasDroppedAColumn() throws Exception {
        Probe probe = new Probe(folder.resolve("catalog/stock"));
        advance(probe, Duration.ZERO);
        advance(probe, Duration.ofMinutes(30));

        assertThat(probe.events(EventKind.SCHEMA_CHANGE))
                .map(Event::title, Event::writer)
                .containsExactly(tuple("stock: dropped price", "stock-sync"));
    }

    @Test
    void aTableIsTruncatedOnceWithinAMinuteAndThenGoesOn() throws Exception {
        Probe probe = new Probe(folder.resolve("crm/leads"));
        assertThat(advance(probe, Duration.ZERO).all("hudi_table_finding")).isEmpty();

        for (int minutes : List.of(1, 10, 30)) {
            advance(probe, Duration.ofMinutes(minutes));
            assertThat(probe.events(EventKind.RESET)).hasSize(1);
            assertThat(probe.poll().findings())
                    .map(finding -> finding.kind().label())
                    .containsExactly("table_changed");
        }
    }

    @Test
    void theChainsHealthyReaderGoesOnReadingItsInputsNewestCommit() throws IOException {
        Probe input = new Probe(folder.resolve("trips/raw"));
        Probe reader = new Probe(folder.resolve("trips/fares"));
        for (Duration sinceStart : List.of(Duration.ZERO, Duration.ofMinutes(40), Duration.ofMinutes(70))) {
            assertThat(advance(input, sinceStart).all("hudi_table_finding")).isEmpty();
            assertThat(advance(reader, sinceStart).all("hudi_table_finding")).isEmpty();

            assertThat(newest(input).requestedAt())
                    .isAfter(START.plus(sinceStart).minus(Duration.ofMinutes(30)));
            assertThat(folder.resolve("trips/fares/.hoodie/" + newest(reader).time() + ".commit"))
                    .content(UTF_8)
                    .contains("\"_upstream_instant\":\"" + newest(input).time() + "\"");
        }
    }

    private static TimelineInstant newest(Probe probe) throws IOException {
        List<TimelineInstant> instants = probe.timeline().instants();
        return instants.get(instants.size() - 1);
    }

    private Scrape advance(Probe probe, Duration sinceStart) throws IOException {
        lake.advanceTo(START.plus(sinceStart));
        return probe.at(START.plus(sinceStart)).scrape();
    }
}
