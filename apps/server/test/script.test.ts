import { afterAll, expect, test } from "vitest";
import { folderWith, plancast } from "../../cli/test/run.js";
import { ESTIMATE, serve, textFile } from "./serve.js";

const folder = folderWith({
  "secret.dml": "f = function() { print(1) }",
  "secret.mtd": '{"rows": 4321, "cols": 7}',
  "secret.txt": "a secret",
  "systemds/builtin/half.dml": "m_half = function(Matrix[Double] X) return (Matrix[Double] Y) { Y = X / 2 }",
});
const server = await serve(`--systemds ${folder}/systemds`);
afterAll(server.stop);
const askOf = (text, more) => server.ask("estimate", { ...ESTIMATE, job: { text }, ...more });

test("a script with its files gives the command's report", async () => {
  const script = "examples/plans/linreg-cg/script.dml";
  const files = ["X", "y"].map((name) => textFile(`examples/plans/linreg-cg/data/${name}.bin.mtd`));
  const { json } = await server.ask("estimate", { ...ESTIMATE, job: textFile(script), files });
  expect(json).toEqual(JSON.parse(plancast(`estimate ${script} --cluster ${ESTIMATE.cluster.file} --json`).stdout));
});

test("built-in scripts are those that it was started with", async () => {
  const { json } = await askOf("print(half(rand(rows=$n, cols=2, pdf='normal')))", { nvargs: { n: 8 } });
  expect(json.instructions).toContainEqual(expect.objectContaining({ function: "m_half", operands: "8x2 -> 8x2" }));
});

test.each([`${folder}/secret.dml`, `file://${folder}/secret.dml`, "../secret.dml", "builtin/../../secret.dml"])(
  "source does not find %s on disk",
  async (path) => {
    expect(await askOf(`source("${path}") as s\ns::f()`)).toMatchObject({ status: 422, code: "missing-source" });
  },
);

test("read finds neither metadata nor a scalar on disk", async () => {
  const reply = await askOf(
    `print(read("${folder}/secret"))\nstop(read("${folder}/secret.txt", data_type="scalar", value_type="string"))`,
  );
  expect(reply.json.diagnostics[0].message).toBe("the script stops here");
  expect((await askOf(`print(read("${folder}/secret"))`)).code).toBe("unknown-size");
});
