import { setImmediate as nextTurn } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { withDefaults } from "../src/options.js";
import { Pool } from "../src/pool/pool.js";

test("the body of a request that has waited for a worker is released", async () => {
  const pool = new Pool(new URL("../dist/worker.js", import.meta.url), withDefaults({ workers: 1 }));
  async function collect() {
    await nextTurn();
    runInNewContext("gc")();
  }
  const tasks = Array.from({ length: 5 }, () => {
    const body = new TextEncoder().encode("{}");
    const done = pool.run({ question: "estimate", body }, new AbortController().signal).catch(() => undefined);
    return { body: new WeakRef(body), done };
  });
  await collect();
  await Promise.all(tasks.map(({ done }) => done));
  await collect();
  const kept = tasks.filter(({ body }) => body.deref()).length;
  await pool.close();
  expect(kept).toBe(0);
});
