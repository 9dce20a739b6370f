// Nothing typed is lost, all that is sent can be seen, and messages name the page's fields.
import { describeQuestions } from "@plancast/sdk";
import { expect, test } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";
import { followLines } from "../src/page/follow-lines.js";
import { FORMS } from "../src/page/forms.js";
import { browserTest, fieldOf, flawsOf, headlineOf, sectionOf } from "./browser.js";
import {
  CLUSTER,
  CONFIGURATION,
  drop,
  fileOf,
  fill,
  firstLinesOf,
  give,
  goTo,
  JOBS,
  NODES,
  PLAN,
  SHARED,
  usePage,
} from "./page.js";

const { openWith } = await usePage();

const TWO_LOOPS = `X = rand(rows=1e6, cols=100)
while (sum(X) > 1) { X[1, 1] = 0 }
while (sum(X) > 2) { X = X * 0.5 }
print(sum(X))`;
const LOST = "# 2=5 is not sent, since this line is gone: while (sum(X) > 1) { X[1, 1] = 0 }";
const typedIn = (page, label) => page.getByLabel(label, { exact: true }).inputValue();
const alertOf = (page) => page.locator('[aria-busy="false"] [role=alert]');
const namesIn = (page, label) => fieldOf(page, label).locator(".name").allTextContents();

browserTest("inputs and the theme survive a reload and Back, until they are forgotten", async () => {
  const page = await openWith("estimate", { Job: PLAN }, { "Scale of the data": "2" });
  await fieldOf(page, "Cluster").getByRole("button", { name: "Paste" }).click();
  await page.keyboard.insertText(exampleText("clusters/small.json"));
  await page.getByRole("button", { name: "Dark theme" }).click();
  const headline = await headlineOf(page);
  const state = async () => [
    await headlineOf(page),
    await typedIn(page, "Scale of the data"),
    await page.getByText("Light theme").count(),
  ];
  await page.reload();
  expect(await state()).toEqual([headline, "2", 1]);
  await page.goto(new URL("/icon.svg", page.url()).href);
  await page.goBack();
  expect(await state()).toEqual([headline, "2", 1]);
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Forget everything" }).click()]);
  await page.getByText("Still needed: Job").waitFor();
  expect(await page.evaluate("localStorage.length")).toBe(0);
});

browserTest("typed text comes back after an example or a dropped file has replaced it", async () => {
  const page = await openWith("estimate", { Cluster: CLUSTER });
  await fieldOf(page, "Job").getByRole("button", { name: "Paste" }).click();
  await page.keyboard.insertText(TWO_LOOPS);
  const headline = await headlineOf(page);
  for (const replace of [
    () => page.getByRole("button", { name: "Ridge" }).click(),
    () => drop(page, fieldOf(page, "Job"), PLAN),
  ]) {
    await replace();
    expect(await headlineOf(page)).not.toBe(headline);
    await page.getByRole("button", { name: "Undo" }).click();
    expect([await headlineOf(page), await namesIn(page, "Job")]).toEqual([headline, ["pasted job"]]);
  }
});

browserTest("the job, the cluster and a stated count carry to the other views", async () => {
  const page = await openWith("estimate", { Job: PLAN, Cluster: CLUSTER });
  await page.getByLabel("Iterations at line 10").fill("7");
  await goTo(page, "Forecast");
  await give(page, "Configuration", CONFIGURATION);
  expect(await headlineOf(page)).toBe(
    firstLinesOf(`forecast ${PLAN} --cluster ${CLUSTER} --queues examples/yarn/conf --iterations 10=7`),
  );
});

browserTest("a loop's count follows its line, and can be removed while the answer is an error", async () => {
  const page = await openWith("estimate", { Job: fileOf("a.dml", TWO_LOOPS), Cluster: CLUSTER });
  await page.getByLabel("Iterations at line 3").fill("500");
  const headline = await headlineOf(page);
  await page.getByRole("button", { name: "Edit a.dml" }).click();
  await page.keyboard.type("# A new line\n");
  expect([await headlineOf(page), await typedIn(page, "Loop counts, by line")]).toEqual([
    headline.replace(/line \d+/g, (text) => `line ${Number(text.slice(5)) + 1}`),
    "4=500",
  ]);

  await fill(page, "Loop counts, by line", "99=500");
  await alertOf(page).waitFor();
  await page.reload();
  expect(await alertOf(page).textContent()).toContain('no loop "99"');
  await page.getByLabel("Loop counts, by line").fill("");
  expect(await headlineOf(page)).toMatch(/^Takes/);
});

test.each([
  ["a line above", `y = 1\n${TWO_LOOPS}`, "3=5\n4=9"],
  ["an edited condition", TWO_LOOPS.replace("> 2", "> 3"), "2=5\n3=9"],
  ["a removed loop", TWO_LOOPS.replace(/while.*\n/, ""), `${LOST}\n2=9`],
  ["a copied loop", TWO_LOOPS.replace(/while.*\n/, "$&$&"), `${LOST}\n4=9`],
])("after %s, each count stays with its loop or is not sent", (_, after, entries) => {
  expect(followLines("2=5\n3=9", TWO_LOOPS, after)).toBe(entries);
  expect(followLines(entries, after, TWO_LOOPS)).toBe("2=5\n3=9");
});

test("a count in a sourced function follows its line while the function's name is briefly another", () => {
  const script = "f = function() {\n  while (TRUE) {}\n}";
  const texts = ["", "#", "# c", "# c\n"].map((typed) => typed + script);
  const entries = texts
    .slice(1)
    .reduce((last, text, at) => followLines(last, texts[at], text, "lib/u.dml"), "u::f:2=7\nf:2=8");
  expect(entries).toBe("u::f:3=7\nf:2=8");
});

browserTest(
  "a count that has lost its line is named in the answer, returns with the line, and leaves with its job",
  async () => {
    const page = await openWith(
      "estimate",
      { Job: fileOf("a.dml", TWO_LOOPS), Cluster: CLUSTER },
      { "Loop counts, by line": "2=5" },
    );
    await page.getByRole("button", { name: "Edit a.dml" }).click();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Control+Shift+K");
    await page.getByText("2=5 is left out").waitFor();
    await page.keyboard.press("Control+Z");
    await expect.poll(() => typedIn(page, "Loop counts, by line")).toBe("2=5");
    await drop(page, fieldOf(page, "Job"), fileOf("a.dml", "i = 0\nwhile (i < 3) { i = i + 1 }"));
    await expect.poll(() => typedIn(page, "Loop counts, by line")).toBe("");
  },
);

browserTest("two tabs keep each other's values, and an Undo that loses typing can be undone", async () => {
  const page = await openWith("estimate", {}, { "Scale of the data": "2" });
  await page.evaluate(() => localStorage.setItem("plancast.values", '{"scale":"2","queue":"from another tab"}'));
  await page.getByRole("button", { name: "Clear" }).click();
  await fill(page, "Scale of the data", "3");
  for (const scale of ["2", "3"]) {
    await page.getByRole("button", { name: "Undo" }).click();
    await expect.poll(() => typedIn(page, "Scale of the data")).toBe(scale);
  }
  await page.reload();
  await goTo(page, "Forecast");
  expect(await typedIn(page, "Queue")).toBe("from another tab");
});

browserTest("Forecast says that it leaves out the shares that were typed in Queues", async () => {
  const page = await openWith(
    "queues",
    { Configuration: CONFIGURATION, Nodes: NODES },
    { "Add or resize queues": "root.adhoc=40" },
  );
  await goTo(page, "Forecast");
  await drop(page, page.locator("h1"), PLAN, CLUSTER);
  await headlineOf(page);
  expect(await page.locator(".answer").innerText()).toContain("without your change to the queues");
});

browserTest("on a narrow window, a message does not push the editor away", async () => {
  const page = await openWith("estimate", { Job: fileOf("a.dml", "print(1"), Cluster: CLUSTER });
  await page.setViewportSize({ width: 380, height: 700 });
  await page.getByRole("button", { name: "Edit a.dml" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type(")");
  await headlineOf(page);
  await expect.poll(async () => (await page.locator(".editor").boundingBox()).y).toBeLessThan(700);
});

browserTest("a refused share keeps its box, and a further file keeps the shares", async () => {
  const page = await openWith("queues", { Configuration: CONFIGURATION[0], Nodes: NODES });
  const share = page.getByLabel("Share of root.adhoc");
  await share.fill("100");
  expect(await headlineOf(page)).toContain("would refuse");
  await share.fill("40");
  await drop(page, fieldOf(page, "Configuration"), CONFIGURATION[1]);
  expect(await headlineOf(page)).toBe(firstLinesOf(`queues examples/yarn/conf --nodes ${NODES} --add root.adhoc=40`));
});

browserTest("at a scale, typing the size that its box shows changes nothing", async () => {
  const page = await openWith(
    "estimate",
    { Job: fileOf("a.dml", 'X = read("X", rows=1e6, cols=100); print(sum(X))'), Cluster: CLUSTER },
    { "Scale of the data": "30" },
  );
  const headline = await headlineOf(page);
  const size = page.getByLabel("Size of X before the scale");
  await size.fill(await size.getAttribute("placeholder"));
  expect([await headlineOf(page), await typedIn(page, "Sizes of matrices")]).toEqual([headline, "X=1000000x100"]);
});

test.each(describeQuestions().questions.filter(({ name }) => name in FORMS))(
  "every field of $name is in its form",
  ({ name, request }) => {
    const { files, values, fixed = {} } = FORMS[name];
    // Numbered arguments are typed among the named ones, and only the command saves a timeline.
    const covered = [...files, ...values]
      .map(({ key }) => key)
      .concat(Object.keys(fixed), "args", "timeline", name === "reblock" ? "files" : []);
    expect(Object.keys(request.properties).filter((key) => !covered.includes(key))).toEqual([]);
  },
);

browserTest("a message names a field by its label, and a click opens that field", async () => {
  const page = await openWith("optimize", { Job: PLAN }, { Discount: "lots" });
  await page.locator("form summary").click();
  expect(await alertOf(page).textContent()).toContain('“Discount” cannot be "lots"');
  await alertOf(page).getByRole("button", { name: "“Discount”" }).click();
  await page.keyboard.press("Control+A");
  await page.keyboard.press("Delete");
  await fill(page, "Deadline (s)", "soon");
  await expect.poll(() => alertOf(page).textContent()).toMatch(/usederror“Deadline \(s\)” cannot be "soon"Fix: [^“]*$/);
});

browserTest("a wrong file says what the field takes, and a typo is marked in the editor", async () => {
  const page = await openWith("estimate", { Job: fileOf("data.csv", "a,b\n1,2\n"), Cluster: CLUSTER });
  expect(await alertOf(page).textContent()).toContain("this file is not a job");
  expect(await alertOf(page).textContent()).toContain("give a DML script, a plan that SystemDS printed");
  await give(page, "Job", fileOf("notes", 'X - read("X")\nprint(sum(X))'));
  await expect.poll(() => alertOf(page).textContent()).toMatch(/notes, line 1, column 3/);
  await give(page, "Job", fileOf("b.dml", "i = 0\nwhlie (i < 3) {\n  i = i + 1\n}"));
  await alertOf(page).getByRole("button", { name: "b.dml, line 2" }).click();
  expect(await alertOf(page).textContent()).toContain('did you mean "while"?');
  expect(await page.locator(".cm-lintRange-error").textContent()).toMatch(/^whlie/);
  expect(await page.locator(".cm-lineNumbers").innerText()).toMatch(/1\n2\n3\n4$/);
  expect(await flawsOf(page)).toEqual([]);
});

browserTest("a pasted .mtd and a pasted script are found once they are named", async () => {
  const script = 'source("lib/util.dml") as util\nX = read("data/X.bin")\nprint(util::total(X))';
  const page = await openWith("estimate", { Job: fileOf("a.dml", script), Cluster: CLUSTER });
  for (const [name, text] of [
    ["util.dml", "total = function(matrix[double] X) return (double s) { s = sum(X) }"],
    ["X.bin.mtd", exampleText("plans/linreg-cg/data/X.bin.mtd")],
  ]) {
    await fieldOf(page, "Its files").getByRole("button", { name: "Paste" }).click();
    await page.keyboard.insertText(text);
    await page.getByLabel("File name").fill(name);
    await page.keyboard.press("Tab");
  }
  await headlineOf(page);
  expect(await sectionOf(page, "Costliest instructions").innerText()).toContain("10000000x1000");
});

browserTest("files that are dropped anywhere find their view and their fields", async () => {
  const page = await openWith("estimate");
  await drop(page, page.locator("h1"), JOBS, ...CONFIGURATION, NODES);
  expect(await headlineOf(page)).toBe(firstLinesOf(`simulate ${JOBS} ${SHARED}`));
});

browserTest("a plan and its script, and a matrix and its .mtd, each find their own field", async () => {
  const page = await openWith("estimate");
  await drop(page, page.locator("h1"), "examples/plans/linreg-cg/script.dml", PLAN);
  expect([await namesIn(page, "Job"), await namesIn(page, "Script")]).toEqual([["small.runtime.txt"], ["script.dml"]]);
  await page.locator(".empty").getByRole("link", { name: "Optimize" }).waitFor();
  await drop(page, page.locator("h1"), fileOf("b.dml", 'source("u.dml") as u'), CLUSTER);
  expect(await page.locator(".name").allTextContents()).toEqual(["b.dml", "small.json"]);
  await alertOf(page).getByRole("button", { name: "“Its files”" }).waitFor();
  await goTo(page, "Reblock");
  await drop(page, page.locator("h1"), fileOf("a.csv", "1,2\n"), fileOf("a.csv.mtd", '{"format":"csv"}'));
  await drop(page, page.locator("h1"), fileOf("b.csv", "3,4\n"));
  expect([await namesIn(page, "Matrix"), await namesIn(page, "Metadata")]).toEqual([["b.csv"], ["a.csv.mtd"]]);
});
