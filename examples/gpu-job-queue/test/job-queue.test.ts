import { expect, test } from "vitest";
import { JobQueue } from "../src/job-queue.js";

const size = (gpu) => ({ "memory-mb": "1Gi", vcores: 1, gpu });
const server = (gpu) => ({ "memory-mb": "256Gi", vcores: 64, gpu });

test("GPUs are shared by weight, and a freed one goes to the team that is behind", () => {
  const queue = new JobQueue([server(6)], { a: 2, b: 1 });
  for (const team of "aaaaaabbbbbb") queue.submit(team, "job", size(1));
  const started = Array.from({ length: 7 }, () => queue.startNext());
  expect(started.map((job) => job?.team).sort()).toEqual([..."aaaabb", undefined]);
  queue.finish(started.find(({ team }) => team === "b"));
  expect(queue.startNext().team).toBe("b");
});

test("a job needs its GPUs on one server", () => {
  expect(() => new JobQueue([server(2), server(2)], { a: 1 }).submit("a", "big", size(3))).toThrow("fits on no server");
});
