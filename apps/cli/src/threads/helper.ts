// The entry point of a thread that helps with a question's tasks.
import { workerData } from "node:worker_threads";
import { createTaskRunner } from "@plancast/sdk";
import { estimateEntry } from "../estimate-folder.js";
import { loadPlugin } from "../load-plugin.js";
import { readReference } from "../read-reference.js";
import { ANSWERED, type Answer, type Batch, claimTasks, type HelperData } from "./messages.js";

export async function help(): Promise<void> {
  const { setup, pluginNames, port } = workerData as HelperData;
  const plugins = (await Promise.all(pluginNames.map(loadPlugin))).map(({ plugin }) => plugin);
  const run =
    setup.question === "folder"
      ? (path: unknown) => estimateEntry(String(path), setup.request, plugins)
      : createTaskRunner(setup, { plugins, readReference });
  port.on("message", (batch: Batch) => {
    for (const index of claimTasks(batch)) {
      try {
        port.postMessage({ id: batch.id, index, result: run(batch.tasks[index]) } satisfies Answer);
      } catch {
        // The main thread runs the task again, and so throws the error where it can be reported.
        port.postMessage({ id: batch.id, index } satisfies Answer);
      }
      Atomics.add(batch.counters, ANSWERED, 1);
      Atomics.notify(batch.counters, ANSWERED);
    }
  });
}
