package io.hudiexporter.fleet.listing;

import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.Table;
import io.hudiexporter.model.state.TableSnapshot;
import io.hudiexporter.model.timeline.TableInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns what was typed or pasted into the search box into a test of tables. It never reads storage.
 *
 * @param tableAt finds the table that has this base path
 */
public record TableSearch(Function<Location, Optional<Table>> tableAt) {

    private static final int MAX_LENGTH = 1_000;
    private static final int MAX_TERMS = 32;

    /** A term is a label matcher with a quoted value, a quoted phrase, or a word. */
    private static final Pattern TERM = Pattern.compile("(?s)"
            + "([A-Za-z_]\\w*+)\\s*+(!?=)\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)')"
            + "|\"([^\"]*+)\"|'([^']*+)'"
            + "|[A-Za-z_]\\w*+\\s++=\\s++[^\\s,]++"
            + "|[^\\s,]++");

    /** Alertmanager puts this before an alert's name. */
    private static final Pattern ALERT_STATE = Pattern.compile("^\\s*+\\[(FIRING|RESOLVED)(:\\d++)?]");

    /** Chat programs and editors put these in place of plain quotes. */
    private static final Pattern OTHER_QUOTE = Pattern.compile("[`“”]");

    /** This finds the labels of a series that was copied from Prometheus, with or without its value. */
    private static final Pattern SERIES = Pattern.compile("(?s)\\s*+[\\w:]*+\\{(.*=.*)}[\\s\\w.+-]*+");

    private static final Pattern REGEX_MATCHER = Pattern.compile("(?s)[A-Za-z_]\\w*+[=!]~.*");
    private static final Pattern UNQUOTED_NEGATION = Pattern.compile("(?s)([A-Za-z_]\\w*+)!=[\"']?(.*)");

    private static final Pattern UNFINISHED_MATCHER = Pattern.compile("(?s)([A-Za-z_]\\w*+)\\s*+=\\s*+[\"']?(.*)");

    /** A pasted alert has these labels, which say nothing about its table. */
    private static final Set<String> IGNORED_LABELS = Set.of("job", "instance", "alertstate");

    /** Every term is held against every table, so these limits bound the work of a request. */
    public static Optional<String> problemWith(String text) {
        if (text.length() > MAX_LENGTH || termsOf(text).count() > MAX_TERMS) {
            return Optional.of(
                    "must be at most " + MAX_LENGTH + " characters long, and have at most " + MAX_TERMS + " terms");
        }
        return termsOf(text)
                        .anyMatch(term -> REGEX_MATCHER.matcher(term.group()).matches())
                ? Optional.of("cannot match a label with =~ or !~; use = or !=, or a part of the value by itself")
                : Optional.empty();
    }

    /** A table must match every term. A path may hold spaces, so the whole text is first tried as one. */
    public Predicate<TableSnapshot> parse(String text) {
        return tableNamedBy(text).orElseGet(() -> termsOf(text).map(this::term).reduce(table -> true, Predicate::and));
    }

    /** A series that names its table needs no other label, and may have some that no table has, such as an action. */
    private static Stream<MatchResult> termsOf(String pasted) {
        String quoted =
                pasted.contains("\"") ? pasted : OTHER_QUOTE.matcher(pasted).replaceAll("\"");
        String text = ALERT_STATE.matcher(quoted).replaceFirst("");
        Matcher series = SERIES.matcher(text);
        if (!series.matches()) {
            return TERM.matcher(text).results();
        }
        List<MatchResult> labels = TERM.matcher(series.group(1)).results().toList();
        return labels.stream()
                .filter(label ->
                        "table".equals(label.group(1)) && label.group(2).equals("="))
                .findFirst()
                .map(Stream::of)
                .orElseGet(labels::stream);
    }

    private Predicate<TableSnapshot> term(MatchResult term) {
        String label = term.group(1);
        if (label == null) {
            Matcher negation = UNQUOTED_NEGATION.matcher(term.group());
            if (negation.matches()) {
                return table -> TableLabels.valuesOf(negation.group(1), table).noneMatch(negation.group(2)::equals);
            }
            return word(requireNonNullElse(term.group(5), requireNonNullElse(term.group(6), term.group())));
        }
        if (IGNORED_LABELS.contains(label)) {
            return table -> true;
        }
        String value = term.group(3) == null ? term.group(4) : term.group(3).replaceAll("\\\\([\"\\\\])", "$1");
        // As in Prometheus, the empty value matches a table without the label.
        Predicate<TableSnapshot> equal = value.isEmpty()
                ? table -> TableLabels.valuesOf(label, table).allMatch(String::isEmpty)
                : table -> TableLabels.valuesOf(label, table).anyMatch(value::equals);
        return term.group(2).equals("=") ? equal : equal.negate();
    }

    private Predicate<TableSnapshot> word(String word) {
        return tableNamedBy(word)
                .orElseGet(() ->
                        containing(word).or(withAlert(word)).or(belowPath(word)).or(withLabelStarting(word)));
    }

    /** The path of a partition or a file names its table too. */
    private Optional<Predicate<TableSnapshot>> tableNamedBy(String path) {
        return PathSpellings.of(path).stream()
                .flatMap(location -> Stream.iterate(location, at -> at != null, Location::parent))
                .flatMap(location -> tableAt.apply(location).stream())
                .findFirst()
                .map(found -> table -> table.table().location().equals(found.location()));
    }

    private static Predicate<TableSnapshot> containing(String word) {
        String wanted = lowerCase(word);
        return table -> textsOf(table).stream().anyMatch(text -> lowerCase(text).contains(wanted));
    }

    private static Predicate<TableSnapshot> withAlert(String name) {
        return TableLabels.ALERT_NAMES.values().stream().flatMap(List::stream).anyMatch(name::equalsIgnoreCase)
                ? table -> TableLabels.valuesOf("alertname", table).anyMatch(name::equalsIgnoreCase)
                : table -> false;
    }

    /** This finds the tables below {@code s3://bucket/lake}, whose paths begin with {@code s3a://}. */
    private static Predicate<TableSnapshot> belowPath(String word) {
        List<String> starts = PathSpellings.of(word).stream()
                .map(location -> word.endsWith("/") ? location.child("").text() : location.text())
                .toList();
        return table -> starts.stream().anyMatch(table.table().location().text()::startsWith);
    }

    /** This keeps the list filled while a matcher is being typed. */
    private static Predicate<TableSnapshot> withLabelStarting(String word) {
        Matcher matcher = UNFINISHED_MATCHER.matcher(word);
        if (!matcher.matches()) {
            return table -> false;
        }
        String label = matcher.group(1);
        String start = lowerCase(matcher.group(2));
        return table -> IGNORED_LABELS.contains(label)
                || TableLabels.valuesOf(label, table)
                        .anyMatch(value -> lowerCase(value).startsWith(start));
    }

    private static List<String> textsOf(TableSnapshot snapshot) {
        Table table = snapshot.table();
        List<String> texts = new ArrayList<>();
        texts.add(table.id());
        texts.add(table.location().text());
        if (snapshot.lastPoll() != null) {
            TableInfo info = snapshot.lastPoll().timeline().info();
            if (info.name() != null) {
                texts.add(info.database() == null ? info.name() : info.database() + "." + info.name());
            }
        }
        table.settings().labels().forEach((name, value) -> texts.add(name + "=" + value));
        snapshot.findings().forEach(finding -> texts.add(finding.kind().label()));
        return texts;
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
