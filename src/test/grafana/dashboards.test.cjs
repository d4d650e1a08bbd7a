const assert = require("node:assert/strict");
const { after, describe, it } = require("node:test");
const { View } = require("./view.cjs");
const { getFieldDisplayName } = require("@grafana/data");
const { checkAnnotations, markersOf } = require("./check-annotations.cjs");
const { checkLinks } = require("./check-links.cjs");
const { checkTransformations } = require("./check-transformations.cjs");
const { SCHEMAS, checkTypes } = require("./check-types.cjs");
const { readDashboards } = require("./dashboards.cjs");
const { askExporter } = require("./servers.cjs");

const BUSY = "extra.busy";
const BEHIND = "extra.behind";
const STILL_TABLES = [BUSY, "demo.web.clicks", "extra.truncated"];
// Rates need a table that moves. Its old events are of no use, since the demo writes no archive for them to link to.
const TABLES_BY_DASHBOARD = {
  "hudi-table": [...STILL_TABLES, BEHIND, "demo.sales.orders", "demo.sales.payments"],
  "hudi-instants": STILL_TABLES,
};

after(() => globalThis.window.close());

/** @param {string} name */
const named = (name) => readDashboards().find(({ uid }) => uid === `hudi-${name}`);

/**
 * @param {string} name of a dashboard
 * @param {string} right a text in its JSON
 * @param {string} wrong what takes its place
 */
function spoilt(name, right, wrong) {
  const json = JSON.stringify(named(name));
  assert.ok(json.includes(right), `${name} has no ${right}`);
  return JSON.parse(json.replaceAll(right, () => wrong));
}

/**
 * @param {any} dashboard
 * @param {string[]} tables
 * @returns {Promise<View[]>} one for each table
 */
async function viewsOf(dashboard, tables = TABLES_BY_DASHBOARD[dashboard.uid] ?? [BUSY]) {
  const views = [];
  for (const table of tables) {
    views.push(await View.open(dashboard, { table }));
  }
  return views;
}

/**
 * @param {(views: View[]) => Promise<string[]>} check
 * @param {any[]} dashboards
 * @param {[string, string, string, string, RegExp][]} faults each a name, what to spoil, and the problem to expect
 */
function passesAllAndFinds(check, dashboards, faults) {
  for (const dashboard of dashboards) {
    it(`passes ${dashboard.uid}`, async () => assert.deepEqual(await check(await viewsOf(dashboard)), []));
  }
  for (const [fault, name, right, wrong, problem] of faults) {
    it(`finds ${fault}`, async () => {
      assert.match((await check(await viewsOf(spoilt(name, right, wrong), [BUSY]))).join("\n"), problem);
    });
  }
}

/**
 * @param {string} name of a dashboard
 * @param {string} title of one of its tables
 * @param {Record<string, string | string[]>} chosen
 * @returns {Promise<Record<string, string>[]>} the texts of its cells, by heading
 */
async function rowsOf(name, title, chosen = {}) {
  const view = await View.open(named(name), chosen);
  const [frame] = (await view.show(view.panels.find((panel) => panel.title === title))).series;
  return Array.from({ length: frame?.length ?? 0 }, (_, row) =>
    Object.fromEntries(
      frame.fields.map((field) => {
        const { text, suffix = "" } = field.display(field.values[row]);
        return [getFieldDisplayName(field, frame), text + suffix];
      }),
    ),
  );
}

for (const [version, schema] of Object.entries(SCHEMAS)) {
  describe(`types of Grafana ${version}`, () => {
    it("passes all", () => assert.deepEqual(checkTypes(readDashboards(), schema), []));

    it("finds a wrong key, value, override and unit", () => {
      const dashboards = [
        spoilt("instants", '"mergeValues"', '"mergeValue"'),
        spoilt("instants", '"keepTime"', '"keepsTime"'),
        spoilt("table", '"stepAfter"', '"after"'),
        spoilt("fleet", '"custom.width"', '"custom.wide"'),
        spoilt("fleet", '"dateTimeAsIso"', '"iso"'),
      ];
      const problems = checkTypes(dashboards, schema).join("\n");

      for (const problem of [/mergeValue\b/, /keepsTime/, /"after"/, /wide/, /no unit iso/]) {
        assert.match(problems, problem);
      }
    });
  });
}

describe("links", () => {
  passesAllAndFinds(checkLinks, readDashboards(), [
    ["a route that is none", "fleet", "/ui?", "/page?", /answers 404/],
    ["a field that is none", "fleet", "table=${__data.fields.table", "table=${__data.fields.id", /names no table/],
    ["a variable that is none", "instants", "${exporter:raw}", "${base:raw}", /not filled in/],
    ["an instant shown as a number", "fleet", '"unit":"string"', '"unit":"short"', /not at the instant/],
    ["a wrong time range", "instants", "&to=${__to}", "&to=${__from}", /time range/],
    ["a dashboard that is none", "fleet", "/d/hudi-table", "/d/table", /no dashboard/],
  ]);

  it("colours each bar by its state, in a lane named for its action", async () => {
    const view = await View.open(named("instants"), { table: BUSY });
    const { series } = await view.show(view.panels[0]);
    const colours = series.map((frame) => {
      const bar = frame.fields.find(({ name }) => name === "bar");
      return [getFieldDisplayName(bar, frame, series), new Set(bar.values.map((each) => bar.display(each).color)).size];
    });

    assert.deepEqual(Object.fromEntries(colours), { deltacommit: 1, compaction: 2, rollback: 1 });
  });
});

describe("transformations", () => {
  passesAllAndFinds(checkTransformations, readDashboards(), [
    ["an unknown id", "fleet", '"id":"merge"', '"id":"join"', /join is unknown/],
    ["an unknown option", "fleet", '"renameByName"', '"rename"', /no option rename/],
    ["a field that is none", "instants", '"fields":["lane"]', '"fields":["row"]', /no field row/],
    ["an override left behind", "fleet", '"options":"Log size"', '"options":"Logs"', /Logs matches no field/],
  ]);

  it("lists the findings of the API, worst first, each on one row with its instant", async () => {
    const { tables } = await askExporter("/api/v1/tables", {});
    const expected = tables
      .filter(({ table }) => /^demo\.(web|ops)\./.test(table))
      .flatMap(({ table, findings }) =>
        findings.filter(({ suppressed }) => !suppressed).map((each) => [each.severity, table, each.finding]),
      );
    const chosen = { value: expected.map(([, table]) => table) };
    const rows = await rowsOf("fleet", "Findings, worst first", chosen);

    assert.deepEqual(rows.map((row) => [row.Severity, row.Table, row.Finding]).sort(), expected.sort());
    assert.equal(rows[0].Severity, "critical");
    assert.equal(
      rows.find((row) => row.Table === "demo.web.clicks")["Instant at fault"],
      tables.find(({ table }) => table === "demo.web.clicks").findings[0].instant,
    );
  });

  it("keeps its rows and links when one of the merged queries is empty", async () => {
    const withoutInstants = { value: ["demo.ops.sensors"] };
    const rows = await rowsOf("fleet", "Findings, worst first", withoutInstants);
    const problems = await checkLinks([await View.open(named("fleet"), withoutInstants)]);

    assert.deepEqual(
      rows.map((row) => [row.Severity, row.Finding]),
      [["critical", "ingestion_stale"]],
    );
    assert.deepEqual(
      problems.filter((problem) => problem.startsWith("Findings")),
      [],
    );
  });

  it("puts the oldest compaction first, and each figure under its heading", async () => {
    const rows = await rowsOf("fleet", "Pending compactions, oldest first");
    const busy = rows.find((row) => row.Table === BUSY);

    assert.equal(rows[0].Table, "demo.web.clicks");
    assert.match(busy["Pending for"], /^1\d.* mins?$/);
    assert.deepEqual(
      [busy["Failed attempts"], busy["File groups"], busy["Log size"], busy["Deltacommits since the last"]],
      ["0", "3", "3 KiB", "2"],
    );
  });

  it("lists a table that is behind its input with what waits, and none that has caught up", async () => {
    const [behind, ...others] = await rowsOf("fleet", "Furthest behind their inputs", { source: ["extra"] });

    assert.deepEqual([behind.Table, behind.Input, behind.Commits, behind.Records], [BEHIND, BUSY, "2", "20"]);
    assert.match(behind["Waiting for"], /^(19|2\d).* mins$/);
    assert.deepEqual(others, []);
  });

  it("lists the chosen kinds of event, newest first", async () => {
    const rows = await rowsOf("instants", "Events", { table: BUSY });

    assert.deepEqual(
      rows.map((row) => row.Kind),
      ["schema_change", "schema_change", "rollback", "compaction"],
    );
  });

  it("sets the age of the data against the target", async () => {
    const [stalest, ...others] = await rowsOf("fleet", "Freshness against target");

    assert.deepEqual([stalest.Table, stalest.Target], ["demo.ops.sensors", "1 hour"]);
    assert.match(stalest["Data age"], /^3.* hours$/);
    assert.match(stalest["Of target"], /^3\d\d%$/);
    assert.equal(others.length, 2);
  });
});

describe("annotations", () => {
  passesAllAndFinds(checkAnnotations, ["fleet", "table", "exporter"].map(named), [
    ["seconds for milliseconds", "exporter", "round(1000 * ", "round(", /1970.* outside the time range/],
    ["a query that gives nothing", "table", "round(1000 * ", "round(", /no marker/],
    ["a label that is none", "fleet", "{{external_url}}", "{{address}}", /does not lead to the exporter|is lost/],
  ]);

  it("marks each schema change at the time of its event, with no token", async () => {
    const view = await View.open(named("table"), { table: BUSY });
    const markers = await markersOf(view, view.dashboard.annotations.list[0]);
    const { events } = await askExporter("/api/v1/events", { table: BUSY, kind: "schema_change" });

    assert.equal(events.length, 2);
    assert.deepEqual(
      markers.map(({ title, time, timeEnd }) => [title, time, timeEnd]).sort(),
      events.map(({ compatibility, timeMs }) => [`Schema change: ${compatibility}`, timeMs, timeMs]).sort(),
    );
  });
});
