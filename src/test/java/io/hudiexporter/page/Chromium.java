package io.hudiexporter.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import io.hudiexporter.cli.TestExporter;
import io.hudiexporter.testing.Programs;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens pages in the Chromium on the PATH, and fails a test on any console error or request to another host. */
public final class Chromium implements AfterEachCallback, AfterAllCallback {
    private static final int PATIENCE_MILLIS = 30_000;

    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final List<String> expected = new ArrayList<>();
    private final List<String> linked = new CopyOnWriteArrayList<>();
    private final List<TestExporter> exporters = new ArrayList<>();
    private Playwright playwright;
    private Browser browser;

    public Page open(String url) {
        return open(url, new Browser.NewContextOptions());
    }

    Page open(String url, Browser.NewContextOptions options) {
        return open(url, options.setViewportSize(1440, 1000), page -> {});
    }

    /** The page's clock runs as usual, and {@link Page#clock} can pause it or move it on. */
    Page openWithClock(String url) {
        return open(
                url,
                new Browser.NewContextOptions().setViewportSize(1440, 600),
                page -> page.clock().install());
    }

    Page openOnPhone(String url) {
        return open(
                url, new Browser.NewContextOptions().setViewportSize(360, 640).setHasTouch(true), page -> {});
    }

    private Page open(String url, Browser.NewContextOptions options, Consumer<Page> prepare) {
        BrowserContext context = browser().newContext(options);
        context.setDefaultTimeout(PATIENCE_MILLIS);
        String host = URI.create(url).getHost() + ":" + URI.create(url).getPort();
        context.onRequest(request -> {
            if (!request.url().matches("(blob:)?http://([^/@]*@)?" + Pattern.quote(host) + "/.*")
                    && linked.stream().noneMatch(server -> request.url().startsWith(server + "/"))) {
                faults.add("a request to " + request.url());
            }
        });
        context.onConsoleMessage(message -> {
            if (message.type().equals("error") || message.type().equals("warning")) {
                faults.add(message.text() + " at " + message.location());
            }
        });
        context.onWebError(error -> faults.add(error.error()));
        Page page = context.newPage();
        prepare.accept(page);
        page.navigate(url);
        return page;
    }

    /** Lets the test follow links to a second server. */
    public void expectLinksTo(String server) {
        linked.add(server);
    }

    /** Chromium logs each failed request as an error, even one that the page explains. */
    void expectFailedRequests(String statusOrCode) {
        expected.add(statusOrCode);
    }

    /** A page that outlived its exporter would log a failed refresh. */
    TestExporter closeAfterPages(TestExporter exporter) {
        exporters.add(exporter);
        return exporter;
    }

    @Override
    public void afterEach(ExtensionContext test) {
        if (browser != null) {
            browser.contexts().forEach(BrowserContext::close);
        }
        exporters.forEach(TestExporter::close);
        exporters.clear();
        List<String> unexpected = faults.stream()
                .filter(fault -> expected.stream()
                        .noneMatch(code -> fault.matches("Failed to load resource: [^/]*" + code + ".*")))
                .distinct()
                .toList();
        faults.clear();
        expected.clear();
        linked.clear();
        assertThat(unexpected).isEmpty();
    }

    @Override
    public void afterAll(ExtensionContext tests) {
        if (playwright != null) {
            playwright.close();
        }
    }

    private Browser browser() {
        if (browser == null) {
            String program = Programs.require("chromium", "install Chromium (on Debian, apt-get install chromium)");
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(Path.of(program))
                            .setArgs(List.of("--disable-quic")));
        }
        return browser;
    }
}
