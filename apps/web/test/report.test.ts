import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { exampleText, frozenSamples } from "../../../vitest.helpers.js";
import { folderWith, plancast } from "../../cli/test/run.js";
import { serve } from "../../server/test/serve.js";
import { htmlReport } from "../dist/index.js";
import { browserTest, fieldOf, flawsOf, headlineOf, open, useBrowser } from "./browser.js";

const server = await serve();
afterAll(server.stop);
useBrowser();

// Without a space, dot, comma or slash, so that it is a name for a queue, a variable and a file alike.
const MARKUP = "<img\u000csrc=x\u000conerror=alert(1)><b>$&".replaceAll("\u000c", "|");
const ENDING = "</script><script>alert(1)</script><!--";
const escaped = MARKUP.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const swap = (path, from, to) => exampleText(path).replaceAll(from, () => to);
const plan = {
  format: "plancast-plan",
  version: 1,
  functions: [],
  body: [
    {
      kind: "basic",
      instructions: [
        {
          op: "read",
          inputs: [],
          outputs: [{ name: MARKUP, rows: 1e6, cols: 100 }],
          params: { path: MARKUP + ENDING, format: "binary" },
        },
        { op: "write", inputs: [{ ref: MARKUP }, { literal: "out" }], outputs: [], params: { format: "csv" } },
      ],
    },
  ],
};
const texts = {
  [`${MARKUP}.json`]: JSON.stringify(plan),
  [`${MARKUP}.mtx`]: exampleText("matrices/band.mtx"),
  "cluster.json": swap("clusters/small.json", "m5.2xlarge", MARKUP),
  "catalog.csv": swap("catalogs/mixed.csv", "standard-4", MARKUP),
  "queues.xml": swap("yarn/conf/capacity-scheduler.xml", "adhoc", escaped),
  "jobs.yaml": swap("yarn/jobs.yaml", "adhoc", MARKUP).replace("notebook", () => `"${ENDING}"`),
  "nodes.json": exampleText("yarn/nodes.json"),
};
const folder = folderWith(texts);
const [job, matrix, cluster, catalog, queues, jobs, nodes] = Object.keys(texts).map((name) => join(folder, name));
const SHARED = `--queues ${queues} --nodes ${nodes}`;

const CASES = [
  ["estimate", `${job} --cluster ${cluster}`, { Job: job, Cluster: cluster }],
  ["optimize", `${job} --catalog ${catalog}`, { Job: job, Catalog: catalog }],
  ["queues", `${queues} --nodes ${nodes}`, { Configuration: queues, Nodes: nodes }],
  ["simulate", `${jobs} ${SHARED}`, { Workload: jobs, Configuration: queues, Nodes: nodes }],
  [
    "forecast",
    `${job} --cluster ${cluster} ${SHARED}`,
    { Job: job, Cluster: cluster, Configuration: queues, Nodes: nodes },
  ],
  ["reblock", matrix, { Matrix: matrix }],
];

async function expectMarkupAsText(page) {
  for (const mark of await page.locator(".chart :is(rect, circle):first-child").all())
    if (await mark.isVisible()) await mark.hover({ force: true });
  expect(await page.locator("main").innerText()).toContain(MARKUP);
  expect(await page.locator("img, b, main script").count()).toBe(0);
}

browserTest.each(CASES)(
  "%s --html is the page's view in one file, and in both markup stays text",
  async (view, words, files) => {
    const path = join(folder, `${view}.html`);
    expect(plancast(`${view} ${words} --json --html ${path}`)).toEqual(plancast(`${view} ${words} --json`));
    const report = await open(pathToFileURL(path).href);
    const page = await open(`${server.url}/#${view}`);
    // The first file is required, and is given last, so that the page asks its question only once.
    for (const [label, file] of Object.entries(files).reverse()) {
      await fieldOf(page, label).locator("input[type=file]").setInputFiles(file);
      await fieldOf(page, label).locator(".name").waitFor();
    }
    const outline = async (each) => [
      await headlineOf(each),
      (await each.locator("h2").allTextContents()).filter((title) => title !== "What was asked"),
      await each.locator(".chart").evaluateAll((charts) => charts.map((chart) => chart.ariaLabel)),
    ];
    expect(await outline(report)).toEqual(await outline(page));
    expect(await report.locator(".chart svg").count()).toBeGreaterThan(0);
    expect(await flawsOf(report)).toEqual([]);
    await expectMarkupAsText(report);
    await expectMarkupAsText(page);
  },
);

browserTest.each([
  [`estimate ${job} --cluster ${cluster} --scale 2 --max-seconds 10m`, /--scale 2\s.*--max-seconds 600/s],
  [
    "estimate examples/plans/linreg-cg/script.dml --cluster examples/clusters/small.json --iterations 10=25 --size X=2e6x1000 --size y=2e6x1",
    /script.dml .*--iterations 10=25.*--size X=2000000x1000/s,
  ],
  [`optimize ${job} --catalog ${catalog} --max-workers 3`, /--max-workers 3/],
  [
    `simulate ${jobs} ${SHARED} --set root.default.maximum-capacity=55`,
    /root.default.maximum-capacity\s+(?:unset|\d+)\s+55/,
  ],
  [`tune ${jobs} ${SHARED} --goal root.prod.etl:p95-wait=9h`, /--goal root.prod.etl:p95-wait=9h/],
  [
    "compare examples/spark/sql-join.triple.gz --job examples/spark/sql-join.two-cores.gz --scale 3",
    /--job sql-join.two-cores.gz/,
  ],
])("%s says what was asked, as text and as a page", async (words, asked) => {
  const path = join(folder, "asked.html");
  expect(plancast(`${words} --html ${path}`).stdout).toMatch(asked);
  const page = await open(pathToFileURL(path).href);
  await headlineOf(page);
  expect(await page.locator("main").innerText()).toMatch(asked);
});

const stored = CASES.flatMap(([view]) =>
  frozenSamples.filter(({ format }) => format === `${view}-report`).map(({ path, text }) => ({ view, path, text })),
);

browserTest.each(stored)("the stored report $path is shown", async ({ view, text }) => {
  const html = htmlReport({ view, report: JSON.parse(text) });
  const page = await open(pathToFileURL(join(folderWith({ "stored.html": html }), "stored.html")).href);
  expect(await headlineOf(page)).toMatch(/\d/);
  expect(await page.locator("main").innerText()).not.toMatch(/undefined|NaN/);
});

browserTest("markup in a bad file and in its name stays text", async () => {
  const page = await open(`${server.url}/#reblock`);
  const buffer = Buffer.from(`1,2\n3,4\n5,${MARKUP}\n`);
  await fieldOf(page, "Matrix")
    .locator("input[type=file]")
    .setInputFiles({ name: `${MARKUP}.csv`, mimeType: "", buffer });
  expect(await page.getByRole("alert").textContent()).toContain(`${MARKUP}.csv, line 3`);
  await expectMarkupAsText(page);
});

test.each(CASES)("%s --html does not replace an input", (view, words, files) => {
  for (const input of Object.values(files)) {
    const before = readFileSync(input, "utf8");
    expect(plancast(`${view} ${words} --html ${input}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("would be lost"),
    });
    expect(readFileSync(input, "utf8")).toBe(before);
  }
});
