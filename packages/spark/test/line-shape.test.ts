import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parseEventLog } from "@plancast/spark";
import fc from "fast-check";
import { expect, test } from "vitest";
import { faultOf, repositoryPath } from "../../../vitest.helpers.js";
import { Events } from "../src/events.js";
import { LineShape } from "../src/line-shape.js";
import { TASK_KEYS } from "../src/task-fields.js";

const LINES = gunzipSync(readFileSync(repositoryPath("examples/spark/sql-join.two-cores.gz")))
  .toString()
  .trimEnd()
  .split("\n");
const TASK = JSON.parse(LINES.find((line) => line.includes("TaskEnd")));
const taskLine = (id, change = {}) =>
  JSON.stringify({
    ...TASK,
    "Task Info": {
      ...TASK["Task Info"],
      "Task ID": 1000 + id,
      Index: id,
      Accumulables: [{ ID: id, Name: "rows" }],
      ...change,
    },
  });
const logWith = (lines) => [...LINES.slice(0, -1), ...lines, LINES.at(-1)].join("\n");
const MANY = Array.from({ length: 300 }, (_, id) => taskLine(id));

test("the listed keys are exactly those that are read of a task", () => {
  const read = new Set();
  const watched = () =>
    new Proxy(
      {},
      {
        get(_, key) {
          read.add(key);
          if (/Metrics$|Info$|End Reason$/.test(key)) return watched();
          return key === "Reason" ? "Success" : 1;
        },
      },
    );
  const { handlers } = new Events();
  for (const name of ["TaskStart", "TaskEnd"]) handlers.get(name)(watched());
  expect(read).toEqual(TASK_KEYS);
});

test("a log gives the same whether its tasks are read by their shape or, with a space in them, as JSON", () => {
  const change = fc.record(
    {
      "Executor ID": fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("driver", "]", 'a"b', 7)),
      Index: fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constant(null)),
      Failed: fc.boolean(),
      Accumulables: fc.array(fc.oneof(fc.record({ Name: fc.constantFrom("a]", "[", "]}") }), fc.array(fc.nat()))),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.array(change, { minLength: 8 }), (changes) => {
      const lines = [...MANY, ...changes.map((each, id) => taskLine(300 + id, each))];
      expect(parseEventLog(logWith(lines))).toEqual(parseEventLog(logWith(lines.map((line) => `{ ${line.slice(1)} `))));
    }),
    { numRuns: 25 },
  );
});

test("a shape reads its like, with either line end", () => {
  const shape = new LineShape(JSON.parse(taskLine(1)), TASK_KEYS);
  for (const line of [taskLine(22), `${taskLine(22)}\r`])
    expect(shape.read(`x\n${line}\ny`, 2, 2 + line.length)["Task Info"]).toMatchObject({ Index: 22, Failed: false });
});

test("a line that is cut short in a list and runs into the next is an error", () => {
  const cut = taskLine(400).slice(0, taskLine(400).indexOf('"Name":"rows"'));
  expect(faultOf(() => parseEventLog(logWith([...MANY, cut + taskLine(401)])))).toMatchObject({
    code: "invalid-event",
    line: LINES.length + MANY.length,
  });
});
