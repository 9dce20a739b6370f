import { checkPlugin } from "@plancast/sdk";
import { expect, test } from "vitest";
import plugin from "../src/index.js";

test("it passes the test kit", () => {
  expect(checkPlugin(plugin)).toEqual([]);
});
