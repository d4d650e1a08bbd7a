package io.hudiexporter.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.settings.Settings;
import io.hudiexporter.storage.Stores;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of the page, and an exporter to serve it. */
public final class Pages {
    private Pages() {}

    /** With a clock that runs on from a moment, since the page's own does. */
    static Clock runningFrom(Instant moment) {
        return Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), moment));
    }

    static TestExporter serve(Settings settings, Stores stores, Instant moment) {
        TestExporter exporter = new TestExporter(settings, TestExporter.ANY_PORT, stores, runningFrom(moment));
        exporter.http.whenReady();
        return exporter;
    }

    public static LocatorAssertions expect(Locator part) {
        return PlaywrightAssertions.assertThat(part);
    }

    /** A pattern for text that is spread over several lines of a template. */
    static Pattern lines(String regex) {
        return Pattern.compile(regex, Pattern.DOTALL);
    }

    static Locator button(Page page, String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(Pattern.compile("^" + name)));
    }

    public static Locator link(Page page, String name) {
        return page.getByRole(
                        AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true))
                .first();
    }

    /** By its row and instant time. */
    public static Locator bar(Page page, String key) {
        return page.locator(".vis-item:has([data-id='" + key + "'])");
    }

    static Locator fact(Page page, String label) {
        return page.locator(".summary dt:text-is('" + label + "') + dd");
    }

    static Locator statusLine(Page page) {
        return page.locator(".status-line");
    }

    /** Moves the page's clock on and stops it there, so that no later timer can help a test to pass. */
    static void pauseAfter(Page page, Duration duration) {
        page.clock().pauseAt(((Number) page.evaluate("Date.now()")).longValue() + duration.toMillis());
    }

    /** Returns the page's next request to such a URL, which stays unanswered. Later ones are answered. */
    static Route holdNextRequest(Page page, String glob) {
        List<Route> held = new ArrayList<>();
        page.route(glob, route -> {
            if (held.isEmpty()) {
                held.add(route);
            } else {
                route.resume();
            }
        });
        page.clock().fastForward(3_000);
        page.waitForCondition(() -> !held.isEmpty());
        return held.get(0);
    }

    static int scrollY(Page page) {
        return ((Number) page.evaluate("scrollY")).intValue();
    }

    /** The range in the address, as its start and its width. */
    static long[] range(Page page) {
        page.waitForURL(Pattern.compile("from=\\d+&to=\\d+"));
        Matcher range = Pattern.compile("from=(\\d+)&to=(\\d+)")
                .matcher(page.evaluate("location.search").toString());
        assertThat(range.find()).isTrue();
        return new long[] {
            Long.parseLong(range.group(1)), Long.parseLong(range.group(2)) - Long.parseLong(range.group(1))
        };
    }

    static void drag(Page page, int pixels) {
        var box = page.locator(".vis-panel.vis-center").boundingBox();
        double x = box.x + (pixels > 0 ? 20 : box.width - 20);
        page.mouse().move(x, box.y + 12);
        page.mouse().down();
        page.mouse().move(x + pixels, box.y + 12, new Mouse.MoveOptions().setSteps(8));
        page.mouse().up();
    }
}
