import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { folderWith, plancast } from "./run.js";

const CLUSTER = "--cluster examples/clusters/small.json";
const mtd = (rows, cols) => JSON.stringify({ rows, cols, nnz: rows * cols, format: "binary" });
const folder = folderWith({
  "named.dml": 'source("lib/gram.dml") as lib\nX = read($X)\nwrite(lib::gram(X) * $shift, "out")',
  "numbered.dml": 'source("lib/gram.dml") as lib\nX = read($1)\nwrite(lib::gram(X) * $2, "out")',
  "builtin.dml": 'write(gram(read("data/X")), "out")',
  "wrong.dml": 'X = read("data/X")\n\tprint(X %*% X)',
  "knn.dml": 'X = read("data/X")\nwrite(neighbours(X, X[1:100, ], k=3), "out")',
  "lib/gram.dml": "gram = function(Matrix[Double] X) return (Matrix[Double] G) { G = t(X) %*% X }",
  "data/X.mtd": mtd(50_000, 40),
  "systemds/scripts/builtin/gram.dml":
    "m_gram = function(Matrix[Double] X) return (Matrix[Double] G) { G = t(X) %*% X }",
});
const estimate = (script, flags = "") => plancast(`estimate ${join(folder, script)} ${CLUSTER} ${flags}`.trim());
const operandsIn = ({ stdout }) =>
  JSON.parse(stdout).instructions.map(({ opcode, operands }) => `${opcode} ${operands}`);
const GRAM = "CP tsmm 50000x40 -> 40x40";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["named.dml", "-nvargs X=data/X shift=-3 --json"],
  ["named.dml", "--json --nvargs X=data/X --nvargs shift=3"],
  ["numbered.dml", "-args data/X -3 --json"],
])("%s takes %s, and finds its files beside it", (script, flags) => {
  expect(operandsIn(estimate(script, flags))).toContain(GRAM);
});

test("built-in scripts come from --systemds or SYSTEMDS_ROOT, and without either the message names both", () => {
  vi.stubEnv("SYSTEMDS_ROOT", "");
  expect(estimate("builtin.dml")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/SYSTEMDS_ROOT.*--systemds/),
  });
  expect(operandsIn(estimate("builtin.dml", `--json --systemds ${folder}/systemds`))).toContain(GRAM);
  vi.stubEnv("SYSTEMDS_ROOT", `${folder}/systemds`);
  expect(operandsIn(estimate("builtin.dml", "--json"))).toContain(GRAM);
});

test("a stale SYSTEMDS_ROOT is named by a script that needs it, and harms no other", () => {
  vi.stubEnv("SYSTEMDS_ROOT", `${folder}/lib`);
  expect(estimate("builtin.dml").stderr).toContain(
    "SYSTEMDS_ROOT names this path, and it holds none of SystemDS's scripts",
  );
  expect(estimate("numbered.dml", "-args data/X 3").status).toBe(0);
});

test("a mismatch shows the line with a mark under the operator", () => {
  expect(estimate("wrong.dml")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(
      "wrong.dml:2:10: error: a 50000 x 40 matrix cannot be multiplied by a 50000 x 40 one [dimension-mismatch]\n  |  print(X %*% X)\n  |          ^\n",
    ),
  });
});

test("a plugin adds a function", () => {
  const reply = estimate("knn.dml", "--json --plugin examples/plugin-nearest-neighbours");
  expect(operandsIn(reply)).toContain("CP knn 50000x40, 100x40 -> 50000x3");
});

test("a script may come from standard input", () => {
  const reply = plancast(`estimate - ${CLUSTER} --json`, `X = read("${folder}/data/X")\nprint(t(X) %*% X)`);
  expect(operandsIn(reply)).toContain(GRAM);
});
