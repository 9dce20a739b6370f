// The views that finish a task, and charts at real sizes.
import { readFileSync } from "node:fs";
import { formatDollars, formatSeconds } from "@plancast/report";
import { expect } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";
import { plancast } from "../../cli/test/run.js";
import { browserTest, flawsOf, headlineOf, sectionOf } from "./browser.js";
import {
  CLUSTER,
  CONFIGURATION,
  drop,
  fileOf,
  fill,
  firstLinesOf,
  goTo,
  JOBS,
  NODES,
  PLAN,
  reportOf,
  save,
  usePage,
} from "./page.js";

const { openWith } = await usePage();

const LOG = "examples/spark/sql-join.two-cores.gz";
const propertiesOf = (lines) =>
  fileOf("queues.properties", lines.map((line) => `yarn.scheduler.capacity.${line}`).join("\n"));
const labelsOf = (section) => section.locator(".chart text").allTextContents();

browserTest("typed shares hold, and the saved configuration loads in plancast queues", async () => {
  const page = await openWith("queues", { Configuration: CONFIGURATION, Nodes: NODES });
  await page.getByLabel("Share of root.prod", { exact: true }).fill("50");
  await page.getByLabel("Share of root.adhoc").fill("40");
  await headlineOf(page);
  const saved = await save(page, page.getByRole("button", { name: "Save capacity-scheduler.xml" }));
  const { ok, queues } = reportOf(`queues ${saved} --nodes ${NODES}`);
  const percentOf = (name) => Math.round(100 * queues.find(({ path }) => path === name).share);
  expect([ok, percentOf("root.prod"), percentOf("root.adhoc")]).toEqual([true, 50, 40]);
  const blank = (text) => text.replace(/<value>\d+</g, "");
  expect(blank(readFileSync(saved, "utf8"))).toBe(blank(exampleText("yarn/conf/capacity-scheduler.xml")));
});

browserTest("the table of queues has weights, AM limits, application limits and the next created leaf", async () => {
  const lines = [
    "root.queues=a,users",
    "root.a.capacity=3w",
    "root.users.capacity=1w",
    "root.users.auto-queue-creation-v2.enabled=true",
  ];
  const page = await openWith("queues", { Configuration: propertiesOf(lines), Nodes: NODES });
  await headlineOf(page);
  const rows = await sectionOf(page, "Default partition").getByRole("row").allInnerTexts();
  expect(rows[0]).toMatch(/weight\sone user\sAM limit\sapps/);
  expect(rows[2]).toMatch(/^a\s.*0\.750\s.*57,344 MiB\s7500/s);
  expect(rows.at(-1)).toMatch(/^\*\s.*the next created leaf/s);
});

browserTest("tuning shows its edits, before against after, and saves a file that meets the goal", async () => {
  const goal = "root.prod.reports:p95-wait=5m";
  const page = await openWith("tune", { Workload: JOBS, Configuration: CONFIGURATION, Nodes: NODES }, { Goals: goal });
  expect(await headlineOf(page)).toMatch(/^The goal is met with/);
  expect(await sectionOf(page, "Goals").locator(".chart").getAttribute("aria-label")).toMatch(/before .*, after /);
  const saved = await save(page, page.getByRole("button", { name: "Save capacity-scheduler.xml" }));
  const statusOn = (file) =>
    plancast(`simulate ${JOBS} --queues ${CONFIGURATION[1]} --queues ${file} --nodes ${NODES} --goal ${goal}`).status;
  expect([statusOn(CONFIGURATION[0]), statusOn(saved)]).toEqual([1, 0]);
  const key = await sectionOf(page, "Edits").getByRole("cell").first().textContent();
  await page.getByRole("button", { name: "Review them in Queues" }).click();
  expect(await sectionOf(page, "Changed keys").innerText()).toContain(key);
});

browserTest("an event log alone gives its stages, its findings and the cheapest cluster", async () => {
  const page = await openWith("queues");
  await drop(page, page.locator("footer"), LOG);
  expect(await headlineOf(page)).toContain("name the machine with “Machine of the logged run”");
  const { application } = reportOf(`estimate ${LOG}`);
  expect(await sectionOf(page, "Stages on a timeline").locator("rect").count()).toBe(2 * application.stages);
  const { best } = reportOf(`optimize ${LOG} --best-only`);
  await sectionOf(page, "The cheapest cluster").getByText(`${best.label}. It takes`).waitFor();
  await page.getByRole("button", { name: "Open in Estimate" }).click();
  expect(await headlineOf(page)).toContain(`${formatSeconds(best.seconds)} and costs ${formatDollars(best.dollars)}`);
  await fill(page, "Spark settings", "spark.executor.memory=512m");
  await fill(page, "Scale of the data", "100");
  await headlineOf(page);
  expect(await sectionOf(page, "Findings").innerText()).toMatch(/too few partitions.*Fix: set “Spark settings: /s);
});

browserTest.each([
  [PLAN, "examples/catalogs/mixed.csv"],
  ["examples/spark/sql-sort.triple.gz", "examples/catalogs/mixed.csv"],
])(
  "a point of the frontier of %s has its launch files, and opens in Estimate with its figures",
  async (job, catalog) => {
    const page = await openWith(
      "optimize",
      { Job: job, Catalog: catalog },
      { "Most workers": "6", "Scale of the data": "3" },
    );
    const { frontier } = reportOf(`optimize ${job} --catalog ${catalog} --max-workers 6 --scale 3`);
    for (const index of [0, frontier.length - 1]) {
      const { seconds, dollars, cluster } = frontier[index];
      await page.getByLabel("Cluster, the fastest first").selectOption({ index });
      await page.getByText("Its launch files").click();
      const launched = await save(
        page,
        sectionOf(page, "The frontier").getByRole("button", { name: "Save cluster.yaml" }),
      );
      expect(readFileSync(launched, "utf8")).toContain(`workers: ${cluster.workers}`);
      await page.getByRole("button", { name: "Open in Estimate" }).click();
      await page.getByRole("heading", { name: "How long" }).waitFor();
      expect(await headlineOf(page)).toContain(`Takes ${formatSeconds(seconds)} and costs ${formatDollars(dollars)}`);
      await goTo(page, "Optimize");
    }
  },
);

browserTest("a deadline's odds, past runs and a real run each have their picture", async () => {
  const [first, second, third] = ["first", "second", "third"].map((name) => `examples/history/${name}.gz`);
  const page = await openWith(
    "estimate",
    { Job: third, "Past runs": [first, second], Cluster: CLUSTER },
    { "Deadline (s)": "30" },
  );
  await headlineOf(page);
  const { gates } = reportOf(`estimate ${third} --cluster ${CLUSTER} --max-seconds 30 --history ${first} ${second}`);
  const odds = await sectionOf(page, "The odds of the deadline").locator(".chart").getAttribute("aria-label");
  expect(odds).toContain(
    `deadline of 30 s with odds of ${gates[0].probability > 0.999 ? "over 99.9" : Math.floor(100 * gates[0].probability)}`,
  );
  expect(await sectionOf(page, "Past runs").locator("circle").count()).toBe(3);
  await goTo(page, "Compare");
  await drop(page, page.locator("h1"), third);
  expect(await headlineOf(page)).toBe(firstLinesOf(`compare ${third} --history ${first} ${second}`));
  expect(await labelsOf(sectionOf(page, "Predicted against actual"))).toContain("the whole run");
});

browserTest("a forecast says whose nodes, which masters and what times it assumed", async () => {
  const app = (id, minutes) => ({
    id: `application_1_${id}`,
    user: "ann",
    queue: "default",
    state: "FINISHED",
    startedTime: 1.7e12 + 60_000 * minutes,
    launchTime: 1.7e12 + 60_000 * minutes,
    finishedTime: 1.7e12 + 60_000 * (minutes + 30),
    memorySeconds: 1800 * 8192,
    vcoreSeconds: 1800 * 4,
  });
  const reply = fileOf("apps.json", JSON.stringify({ apps: { app: [app(1, 0), app(2, 60)] } }));
  const page = await openWith("forecast", {
    Job: PLAN,
    Cluster: CLUSTER,
    Configuration: CONFIGURATION,
    "What else runs": reply,
  });
  expect(await headlineOf(page)).toContain("all else runs on the job's own 4 workers too, since “Nodes” is not given");
  expect(await sectionOf(page, "Assumptions").innerText()).toMatch(
    /submitted at 20 times, spread over.*masters take at most 1 GiB/is,
  );
  await fill(page, "Master memory, for an /apps reply", "4g");
  await headlineOf(page);
  expect(await sectionOf(page, "Assumptions").innerText()).not.toContain("masters take");
});

const names = Array.from({ length: 60 }, (_, index) => `q${String(index).padStart(2, "0")}`);
const SIXTY = propertiesOf([
  `root.queues=${names}`,
  ...names.flatMap((name) => [`root.${name}.capacity=1w`, `root.${name}.user-limit-factor=${name === "q59" ? 1 : 60}`]),
]);
const jobs = names.map(
  (name) => `  - { name: ${name}, queue: ${name}, every: 12m, tasks: [{ count: 20, duration: 3m }] }`,
);
const MANY = { Workload: fileOf("jobs.yaml", `duration: 1h\njobs:\n${jobs.join("\n")}`), Configuration: SIXTY };
const FEW_CORES = { "Nodes by count and size": "10:memory=64Gi,vcores=4" };

browserTest(
  "with 60 queues and 300 applications, the charts keep what matters and say what they leave out",
  async () => {
    const page = await openWith("simulate", MANY, FEW_CORES);
    expect(await headlineOf(page)).toMatch(/^300 of 300/);
    const timeline = sectionOf(page, "timeline");
    expect((await labelsOf(timeline)).find((text) => text.startsWith("root."))).toBe("root.q59");
    const overflowPx = await timeline
      .locator("svg")
      .first()
      .evaluate((svg) => {
        const tops = Array.from(
          svg.querySelectorAll('[aria-label="line"] path'),
          (path) => path.getBoundingClientRect().top,
        );
        return svg.getBoundingClientRect().top - Math.min(...tops);
      });
    expect([overflowPx < 0, await timeline.innerText()]).toEqual([true, expect.stringContaining("can pass 100%")]);

    await goTo(page, "Queues");
    await headlineOf(page);
    const tree = sectionOf(page, "Default partition");
    expect([await tree.getByRole("row").count(), await tree.innerText()]).toEqual([
      62,
      expect.stringContaining("leaves out 36"),
    ]);
    await tree.getByRole("button", { name: "Show all 60" }).click();
    expect(await labelsOf(tree)).toEqual(expect.arrayContaining(names));
  },
);

browserTest("on a phone the answer comes first, and every figure of a table is in sight", async () => {
  const page = await openWith("queues", { Configuration: CONFIGURATION, Nodes: NODES });
  await page.setViewportSize({ width: 360, height: 640 });
  await headlineOf(page);
  await page.evaluate("scrollTo(0, 0)");
  const { y, height } = await page.locator(".lead").boundingBox();
  const edges = await page
    .locator("td.number")
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
  expect([y + height < 640, edges.length > 20, Math.max(...edges) <= 360, await flawsOf(page)]).toEqual([
    true,
    true,
    true,
    [],
  ]);
});
