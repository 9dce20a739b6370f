import { ONE_THREAD, TaskQueue } from "@plancast/diagnostics";
import { expect, test } from "vitest";

test("results come in order, and no two tasks under way have the same memory", () => {
  let allocations = 0;
  const allocate = () => ({ id: allocations++, number: 0 });
  const queue = new TaskQueue({ ...ONE_THREAD, threads: 2 }, ({ number }) => number ** 2, allocate);
  const results = [];
  for (let number = 1; number <= 20; number++) {
    queue.push((memory) => Object.assign(memory, { number }));
    if (queue.isFull) results.push(queue.shift());
  }
  expect([...results, ...queue.drain()]).toEqual(Array.from({ length: 20 }, (_, index) => (index + 1) ** 2));
  expect(allocations).toBe(6);
  expect(queue.shift()).toBeUndefined();
});
