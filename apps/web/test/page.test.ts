import { readFileSync } from "node:fs";
import { formatSeconds } from "@plancast/report";
import { expect, onTestFinished } from "vitest";
import { exampleText, repositoryPath } from "../../../vitest.helpers.js";
import { ESTIMATE, serve } from "../../server/test/serve.js";
import examples from "../examples.json" with { type: "json" };
import { browserTest, fieldOf, flawsOf, headlineOf, open, sectionOf } from "./browser.js";
import {
  CLUSTER,
  CONFIGURATION,
  firstLinesOf,
  JOBS,
  NODES,
  PLAN,
  reportOf,
  SHARED,
  showMore,
  usePage,
} from "./page.js";

const { server, openWith, openExample } = await usePage();

browserTest.each(examples)(
  "the example $title has a chart, and no flaw in light and wide or dark and narrow",
  async (example) => {
    const page = await openExample(example);
    const ground = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    expect(await page.locator(".chart svg :is(rect, circle)").count()).toBeGreaterThan(2);
    // The page names options by their labels. --conf is a flag of spark-submit.
    const prose = await page.locator("main :is(p, li, td, dt, dd)").allTextContents();
    expect(prose.filter((text) => /--(?!conf)[a-z]|`[a-z]\w*[`:]/.test(text))).toEqual([]);
    expect([await flawsOf(page), await ground()]).toEqual([[], "rgb(243, 245, 248)"]);
    await page.getByRole("button", { name: "Dark theme" }).click();
    await page.setViewportSize({ width: 360, height: 700 });
    await showMore(page);
    expect([await flawsOf(page), await ground()]).toEqual([[], "rgb(17, 21, 27)"]);
  },
);

browserTest("an estimate takes a dropped file and pasted text, and follows an edited assumption", async () => {
  const page = await openWith("estimate", {});
  await showMore(page);
  await fieldOf(page, "Script")
    .locator("input[type=file]")
    .setInputFiles(repositoryPath("examples/plans/linreg-cg/script.dml"));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "plan.txt"));
    return transfer;
  }, ESTIMATE.job.text);
  await fieldOf(page, "Job").dispatchEvent("drop", { dataTransfer });
  await page.getByText("Still needed: Cluster").waitFor();
  await fieldOf(page, "Cluster").getByRole("button", { name: "Paste" }).click();
  await page.keyboard.insertText(ESTIMATE.cluster.text);
  const commandLine = `estimate ${PLAN} --cluster ${CLUSTER}`;
  const unedited = firstLinesOf(commandLine);
  expect(await headlineOf(page)).toBe(unedited);

  const loop = reportOf(commandLine).scriptLines.find(({ lines }) => lines?.[0] === 11);
  const eleventh = await sectionOf(page, "The script").getByRole("row").nth(10).textContent();
  expect(eleventh).toBe(`${formatSeconds(loop.seconds)}11  Ad = t(X) %*% (X %*% dir) + ridge * dir`);

  const iterations = page.getByLabel("Iterations at line 10");
  await iterations.fill("4000");
  expect(await headlineOf(page)).toBe(firstLinesOf(`${commandLine} --iterations 10=4000`));
  await iterations.fill("5,000");
  expect(await headlineOf(page)).toBe(firstLinesOf(`${commandLine} --iterations 10=5000`));
  await iterations.fill("4,00");
  expect(await page.getByRole("alert").textContent()).toContain("give a whole number");
  await iterations.fill("");
  expect(await headlineOf(page)).toBe(unedited);
});

browserTest("a script takes its files and arguments, shows its time by line, and marks a fault's column", async () => {
  const folder = "examples/plans/linreg-cg";
  const text = exampleText("plans/linreg-cg/script.dml").replace('"data/X.bin"', "$X");
  const page = await openWith("estimate", {
    Job: { name: "script.dml", mimeType: "", buffer: Buffer.from(text) },
    "Its files": ["X", "y"].map((name) => `${folder}/data/${name}.bin.mtd`),
    Cluster: CLUSTER,
  });
  expect(await page.getByRole("alert").textContent()).toMatch(/\$X has no valueX = read\(\$X\)\n {9}\^/);
  await page.getByLabel("A script's arguments").fill("X=data/X.bin");
  expect(await headlineOf(page)).toBe(firstLinesOf(`estimate ${folder}/script.dml --cluster ${CLUSTER}`));
  expect(await sectionOf(page, "The script").getByRole("row").nth(10).textContent()).toMatch(/^\d.*11 {2}Ad = /);
});

browserTest("the time of every copy of a script's own function stands at its lines", async () => {
  const text = `load = function(String path) { print(sum(read(path, rows=1e7, cols=100, format="csv"))) }
    load("a"); load("b")`;
  const job = { name: "script.dml", mimeType: "", buffer: Buffer.from(text) };
  const page = await openWith("estimate", { Job: job, Cluster: CLUSTER });
  await headlineOf(page);
  const { scriptLines } = (await server.ask("estimate", { ...ESTIMATE, job: { text } })).json;
  const copies = scriptLines.filter((entry) => entry.function);
  expect(copies.map((entry) => entry.function)).toEqual(["load", "load (2)"]);
  const first = await sectionOf(page, "The script").getByRole("cell").first().textContent();
  expect(first).toBe(formatSeconds(copies[0].seconds + copies[1].seconds));
});

browserTest("a compressed event log and a cluster file in UTF-16 are read as the command reads them", async () => {
  const log = "examples/spark/sql-join.two-cores.gz";
  const cluster = { name: "c.json", mimeType: "", buffer: Buffer.from(`\uFEFF${ESTIMATE.cluster.text}`, "utf16le") };
  const page = await openWith("estimate", { Job: log, Cluster: cluster });
  expect(await headlineOf(page)).toBe(firstLinesOf(`estimate ${log} --cluster ${CLUSTER}`));
});

browserTest(
  "a bad file shows its line and its fix in place of the last answer, and can be corrected there",
  async () => {
    const page = await openWith("estimate", { Job: PLAN, Cluster: CLUSTER });
    await headlineOf(page);
    const text = "driver: m5.xlarge\nwrokers: 4\nworker: m5.2xlarge";
    await fieldOf(page, "Cluster")
      .locator("input[type=file]")
      .setInputFiles({ name: "c.yaml", mimeType: "", buffer: Buffer.from(text) });
    expect(await page.getByRole("alert").textContent()).toMatch(
      /c\.yaml, line 2.*wrokers: 4\n\^Fix: did you mean "workers"/,
    );
    expect([await page.locator(".headline").count(), await flawsOf(page)]).toEqual([0, []]);
    await page.getByRole("button", { name: "Edit c.yaml" }).click();
    await page.getByLabel("Text of c.yaml").fill(text.replace("wro", "wor"));
    expect(await headlineOf(page)).toContain("on m5.xlarge with 4 x m5.2xlarge");
  },
);

browserTest("a point of the frontier gives its configuration, by a click and by the keyboard", async () => {
  const page = await openWith(
    "optimize",
    { Job: PLAN, Catalog: "examples/catalogs/mixed.csv" },
    { "Most workers": "8" },
  );
  const commandLine = `optimize ${PLAN} --catalog examples/catalogs/mixed.csv --max-workers 8`;
  expect(await headlineOf(page)).toBe(firstLinesOf(commandLine));
  const { frontier } = reportOf(commandLine);
  const shown = async () => JSON.parse(await page.getByLabel("Its cluster file").textContent());
  for (const index of [frontier.length - 1, 0]) {
    await page.locator(".choices circle").nth(index).click({ force: true });
    await expect.poll(shown).toEqual(frontier[index].cluster);
  }
  await page.getByLabel("Cluster, the fastest first").press("ArrowDown");
  await expect.poll(shown).toEqual(frontier[1].cluster);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save this cluster file").click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toEqual(frontier[1].cluster);
});

browserTest("the queues show before against after as a share or the file is edited, and then its fault", async () => {
  const page = await openWith("queues", { Configuration: CONFIGURATION, Nodes: NODES });
  await page.getByLabel("Share of root.adhoc").fill("40");
  expect(await headlineOf(page)).toBe(firstLinesOf(`queues examples/yarn/conf --nodes ${NODES} --add root.adhoc=40`));
  const changes = async () => (await sectionOf(page, "before and after").getByRole("row").allInnerTexts()).join("\n");
  expect(await changes()).toMatch(/root\.prod\sguarantee\s344,064 MiB, 96 vc\sfalls to/);
  await page.getByLabel("Share of root.adhoc").fill("");

  await page.getByRole("button", { name: "Edit a copy" }).click();
  const edit = (from, to) =>
    page
      .getByLabel("Text of proposed/capacity-scheduler.xml")
      .fill(exampleText("yarn/conf/capacity-scheduler.xml").replace(from, to));
  await edit("maximum-capacity</name><value>60", "maximum-capacity</name><value>50");
  await headlineOf(page);
  expect(await changes()).toMatch(/root\.adhoc\sceiling\s344,064 MiB, 96 vc\sfalls to\s286,720 MiB, 80 vc/);
  await edit("<value>70", "<value>75");
  expect(await headlineOf(page)).toContain("would refuse this configuration");
  expect(await sectionOf(page, "Faults").textContent()).toMatch(/proposed\/capacity-scheduler.xml, line \d+.*105/);
});

browserTest("a simulation has a row for each application, and a colour for each reason to wait", async () => {
  const page = await openWith("simulate", { Workload: JOBS, Configuration: CONFIGURATION, Nodes: NODES });
  expect(await headlineOf(page)).toBe(firstLinesOf(`simulate ${JOBS} ${SHARED}`));
  const { total } = reportOf(`simulate ${JOBS} ${SHARED}`);
  const timeline = sectionOf(page, "timeline");
  const fills = await timeline.locator("rect").evaluateAll((all) => all.map((rect) => rect.getAttribute("fill")));
  const reasons = new Set(total.waits.map(({ reason }) => reason));
  expect(fills.filter((fill) => fill === "var(--track)")).toHaveLength(total.applications);
  expect(new Set(fills).size).toBe(reasons.size + 1);
  expect(await timeline.getByRole("listitem").allTextContents()).toEqual(expect.arrayContaining([...reasons]));
});

browserTest("a forecast shows the job among the others", async () => {
  const files = { Job: PLAN, Cluster: CLUSTER, Configuration: CONFIGURATION, Nodes: NODES, "What else runs": JOBS };
  const page = await openWith("forecast", files, { Queue: "root.adhoc" });
  const commandLine = `forecast ${PLAN} --cluster ${CLUSTER} ${SHARED} --background ${JOBS} --queue root.adhoc`;
  expect(await headlineOf(page)).toBe(firstLinesOf(commandLine));
  expect(await sectionOf(page, "timeline").locator("text").allTextContents()).toEqual(
    expect.arrayContaining(["your job", "report#4"]),
  );
});

browserTest("a reblock has a tile for each block, and bars for each size of the sweep", async () => {
  const page = await openWith("reblock", { Matrix: "examples/matrices/band.mtx" });
  await page.getByLabel("Block size", { exact: true }).fill("10x20");
  await page.getByLabel("Engine").selectOption("mapreduce");
  expect(await headlineOf(page)).toBe(
    firstLinesOf("reblock examples/matrices/band.mtx --block-size 10x20 --engine mapreduce"),
  );
  await page.getByLabel("Block size", { exact: true }).fill("10");
  await page.getByLabel("Sweep block and buffer sizes").check();
  await headlineOf(page);
  const { blocks, nonEmptyBlocks, sweep } = reportOf(
    "reblock examples/matrices/band.mtx --block-size 10 --engine mapreduce --sweep",
  );
  const count = (title, selector) => sectionOf(page, title).locator(selector).count();
  expect([await count("Density", "rect"), await count("Density", "rect[fill^=color-mix]")]).toEqual([
    blocks,
    nonEmptyBlocks,
  ]);
  expect(await count("The sweep", "rect")).toBe(2 * sweep.points.length);
});

browserTest("the keyboard alone goes to a view, picks an example and edits a value", async () => {
  const page = await open(server.url);
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab does not reach ${target}`);
  };
  for (const target of [page.getByRole("link", { name: "Queues" }), page.getByRole("button", { name: "Production" })]) {
    await tabTo(target);
    await page.keyboard.press("Enter");
  }
  await tabTo(page.getByLabel("Share of root.default"));
  await page.keyboard.type("2");
  await headlineOf(page);
  await page.keyboard.type("5");
  await headlineOf(page);
  expect(await sectionOf(page, "Changed keys").innerText()).toMatch(/root\.default\.capacity\s10\s25/);
});

browserTest("the page asks for the token of a server that has one", async () => {
  const guarded = await serve("", { PLANCAST_TOKEN: "0123456789abcdef" });
  onTestFinished(guarded.stop);
  const page = await open(guarded.url);
  await page.getByRole("button", { name: "Ridge" }).click();
  await page.getByLabel("The server's token").fill("0123456789abcdef");
  await page.keyboard.press("Enter");
  expect(await headlineOf(page)).toMatch(/^Takes/);
});

browserTest("an option is named by its label, and the field of that label settles the matter", async () => {
  const page = await openWith("reblock", {
    Matrix: { name: "m.csv", mimeType: "", buffer: Buffer.from("1,2\n3,4\n5,NA\n") },
  });
  expect(await page.getByRole("alert").textContent()).toContain("add “Texts that stand for NaN: NA”");
  await showMore(page);
  await page.getByLabel("Texts that stand for NaN").fill("NA");
  expect(await headlineOf(page)).toMatch(/^Counted/);
  expect(await sectionOf(page, "Assumptions").innerText()).toContain("“Mappers: N”");
});
