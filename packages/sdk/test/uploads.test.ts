import { gzipSync } from "node:zlib";
import { ask, estimate, forecast, reblock, simulate } from "@plancast/sdk";
import { expect, test } from "vitest";
import { estimateExample, exampleSource, SHARED_CLUSTER } from "./builders.js";

const [job, cluster] = [exampleSource("plans/linreg-cg/small.runtime.txt"), exampleSource("clusters/small.json")];
const trace = exampleSource("yarn/jobs.yaml");
const packed = ({ file, text }, encode = (text) => Buffer.from(text)) => ({
  file,
  base64: encode(text).toString("base64"),
});
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

test("a file in base64 gives the report of its text, in UTF-16, with broken lines, or gzipped", async () => {
  const wide = packed(job, (text) => Buffer.from(`\uFEFF${text}`, "utf16le"));
  const broken = { ...packed(cluster), base64: packed(cluster).base64.replace(/.{76}/g, "$&\r\n") };
  expect(await ask("estimate", { job: wide, cluster: broken })).toEqual(estimate({ job, cluster }));
  const matrix = exampleSource("matrices/band.mtx");
  const { nnz, shuffleBytes } = await reblock({ matrix });
  expect(await ask("reblock", { matrix: packed(matrix, gzipSync) })).toMatchObject({ nnz, shuffleBytes });
});

test.each([
  [{ job: { file: "j", base64: "not base64!" }, cluster }, 'j: error: "base64" is not valid'],
  [{ job: { ...packed(job), text: "" }, cluster }, 'unknown key "text"'],
  [{ job, cluster, files: [{ file: "x" }] }, '"files[0].text" is missing'],
  [{ job: [packed(job)], cluster }, "`job` cannot be this list"],
  [null, "the document cannot be empty"],
])("a bad upload is refused, %#", async (body, message) => {
  await expect(ask("estimate", body)).rejects.toThrow(message);
});

test("of included files with one name, that beside the including file is taken, and none if that is open", async () => {
  const config = [{ file: "a/c.xml", text: '<configuration><xi:include href="more.xml"/></configuration>' }];
  const more = (file, name) => ({
    file,
    text: `<configuration><property name="yarn.scheduler.capacity.root.queues" value="${name}"/><property name="yarn.scheduler.capacity.root.${name}.capacity" value="100"/></configuration>`,
  });
  const askWith = (...files) => ask("queues", { queues: config, nodeGroup: ["1:memory=8Gi,vcores=4"], files });
  expect((await askWith(more("b/more.xml", "b"), more("a/more.xml", "a"))).queues[1].path).toBe("root.a");
  await expect(askWith(more("b/more.xml", "b"), more("c/more.xml", "c"))).rejects.toThrow("include-not-found");
});

test.each(["linreg-cg/small", "builtin-kmeans/large"])(
  "the script's lines and the start-up make up the time of %s",
  (name) => {
    const { scriptLines, startUpSeconds, seconds } = estimateExample(name, { top: 1 });
    expect(sum(scriptLines.map((entry) => entry.seconds)) + startUpSeconds).toBeCloseTo(seconds, 6);
    for (const entry of scriptLines) expect(sum(Object.values(entry.split))).toBeCloseTo(entry.seconds, 6);
    expect(new Set(scriptLines.map((entry) => `${entry.lines} ${entry.function}`)).size).toBe(scriptLines.length);
  },
);

test("a schedule holds each application's waits within its life, and changes nothing else", () => {
  const { schedule, ...report } = simulate({ trace, ...SHARED_CLUSTER, schedule: true });
  expect(report).toEqual(simulate({ trace, ...SHARED_CLUSTER }));
  expect(schedule.applications.map(({ id }) => id)).toEqual(report.applications.map(({ id }) => id));
  const gapMs = (schedule.toMs - schedule.fromMs) / 2000;
  for (const [index, { waits, submittedMs, finishedMs }] of schedule.applications.entries()) {
    const totals = report.applications[index].waits;
    for (const { reason } of totals) {
      const drawnMs = sum(waits.filter((span) => span.reason === reason).map(({ fromMs, toMs }) => toMs - fromMs));
      expect(drawnMs).toBeGreaterThanOrEqual(
        sum(totals.filter((wait) => wait.reason === reason).map(({ ms }) => ms)) - 1e-6,
      );
    }
    for (const { fromMs, toMs } of waits)
      expect([fromMs >= submittedMs, toMs <= finishedMs + gapMs]).toEqual([true, true]);
  }
});

test("of many applications, a schedule keeps those that wait most", () => {
  const text =
    "duration: 10m\njobs: [{ name: j, queue: root.adhoc, every: 2s, tasks: [{ count: 4, duration: 1m, memory: 8g }] }]";
  const { schedule, applications } = simulate({ trace: { text }, ...SHARED_CLUSTER, schedule: true });
  const shown = new Set(schedule.applications.map(({ id }) => id));
  const waitedMs = (isShown) =>
    applications.filter(({ id }) => shown.has(id) === isShown).map(({ waits }) => sum(waits.map(({ ms }) => ms)));
  expect([shown.size, schedule.omitted]).toEqual([200, 100]);
  expect(Math.min(...waitedMs(true))).toBeGreaterThanOrEqual(Math.max(...waitedMs(false)));
});

test("a forecast's schedule is that of its median run", () => {
  const request = { job, cluster, ...SHARED_CLUSTER, background: trace, at: "any", runs: 5 };
  const { schedule, ...report } = forecast({ ...request, schedule: true });
  expect(report).toEqual(forecast(request));
  const { queue, submittedMs, finishedMs } = report;
  expect(schedule.applications.filter(({ isSubject }) => isSubject)).toMatchObject([
    { queue, submittedMs, finishedMs },
  ]);
  expect([schedule.fromMs, schedule.toMs]).toEqual([submittedMs, finishedMs]);
});
