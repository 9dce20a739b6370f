// The entry point of a thread that helps with a question's tasks.
import { workerData } from "node:worker_threads";
import { createTaskRunner } from "@plancast/sdk";
import { estimateEntry } from "../estimate-folder.js";
import { loadPlugin } from "../load-plugin.js";
import { readReference } from "../read-reference.js";
import { answerTasks } from "./answer.js";
import type { HelperData } from "./messages.js";

export async function help(): Promise<void> {
  const { setup, pluginNames, port } = workerData as HelperData;
  const plugins = (await Promise.all(pluginNames.map(loadPlugin))).map(({ plugin }) => plugin);
  const run =
    setup.question === "folder"
      ? (path: unknown) => estimateEntry(String(path), setup.request, plugins)
      : createTaskRunner(setup, { plugins, readReference });
  answerTasks(port, run);
}
