package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.fleet.HintedTable;
import io.hudiexporter.journal.EventFeed;
import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.query.EventFinder;
import io.hudiexporter.schedule.ConcurrencyLimit;
import java.time.Clock;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The parts of the exporter that the routes use. */
public record RouteDependencies(
        Fleet fleet,
        ConcurrencyLimit queryLimit,
        BooleanSupplier ready,
        Supplier<ExporterStatus> pollStatus,
        EventFinder events,
        EventFeed feed,
        Consumer<List<HintedTable>> onHints,
        Supplier<EventStatus> eventStatus,
        Reloadable reloadable,
        BuildInfo build,
        Clock clock) {}
