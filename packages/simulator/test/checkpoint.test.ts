import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { takeCheckpoint } from "../src/checkpoint.js";

test("a checkpoint restores every kind of object in place, as often as asked, and leaves constants alone", () => {
  const make = () => {
    const shared = { count: 1 };
    const long = Array.from({ length: 25_000 }, (_, index) => index);
    return {
      shared,
      long,
      list: [shared],
      set: new Set([shared, 2]),
      map: new Map([[shared, [3]]]),
      words: Int32Array.of(4),
    };
  };
  const constant = { count: 1 };
  const state = { ...make(), constant };
  const { shared } = state;
  const restore = takeCheckpoint(state, [constant]);
  for (const round of [2, 3]) {
    shared.count = constant.count = state.words[0] = state.long[20_000] = round;
    state.map.get(shared).push(round);
    state.set.delete(shared);
    state.list.pop();
    state.added = round;
    state.map = new Map();
    restore();
    expect(state).toEqual({ ...make(), constant: { count: round } });
    expect([...state.set][0]).toBe(shared);
  }
});

test("no class of a run has a field that a checkpoint would miss", () => {
  const ofSimulator = readdirSync(repositoryPath("packages/simulator/src"), { recursive: true })
    .filter((path) => path.endsWith(".ts") && !/^(?:results|forecast)/.test(path))
    .map((path) => `simulator/src/${path}`);
  const paths = [...ofSimulator, "workload/src/job-run.ts", "workload/src/executor-allocator.ts"];
  expect(paths.filter((path) => readFileSync(repositoryPath(`packages/${path}`), "utf8").includes("this.#"))).toEqual(
    [],
  );
});
