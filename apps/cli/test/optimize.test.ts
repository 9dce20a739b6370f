import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exampleText } from "../../../vitest.helpers.js";
import { folderWith, plancast } from "./run.js";

const JOB = "examples/plans/linreg-cg/small.runtime.txt";
const LOG = "examples/spark/sql-join.two-cores.gz";

test.each([
  ["optimize", 0, `${JOB} --max-seconds 600 --max-cores 128 --families m5,r5,c5`],
  ["optimize-nearest", 1, `${JOB} --max-seconds 300 --max-cores 16 --families m5`],
  [
    "optimize-event-log",
    0,
    `${LOG} --cluster examples/clusters/small.json --scale 100 --max-workers 12 --max-seconds 320`,
  ],
])("the report %s", async (name, exitCode, rest) => {
  const { status, stdout } = plancast(`optimize ${rest}`);
  expect(status).toBe(exitCode);
  await expect(stdout).toMatchFileSnapshot(`golden/${name}.txt`);
});

test("the cluster file that is written gives the winner's figures without the catalog", () => {
  const folder = join(folderWith({}), "new");
  const flags = `--catalog examples/catalogs/mixed.csv --spot --max-seconds 600 --out ${folder} --json`;
  const { best } = JSON.parse(plancast(`optimize ${JOB} ${flags}`).stdout);
  expect(readdirSync(folder)).toEqual(["cluster.yaml", "spark-submit.sh"]);
  const again = JSON.parse(plancast(`estimate ${JOB} --replan --cluster ${folder}/cluster.yaml --json`).stdout);
  expect([again.seconds, again.dollars]).toEqual([best.seconds, best.dollars]);
});

test("options.properties finds its tables beside it, and names the folder for EMR's files", () => {
  const out = folderWith({});
  const folder = folderWith({
    "machines.csv": "name,pricePerHour\nm5.xlarge,0.2\nm5.2xlarge,0.3\n",
    "options.properties": `INFO_TABLE=machines.csv\nOUTPUT_FOLDER=${out}\nMIN_EXECUTORS=3\nMAX_EXECUTORS=3\n`,
  });
  expect(plancast(`optimize ${JOB} --options ${folder}/options.properties`).status).toBe(0);
  const groups = JSON.parse(readFileSync(join(out, "emr_instance_groups.json"), "utf8"));
  expect(groups.map(({ InstanceCount }) => InstanceCount)).toEqual([1, 3]);
});

test("--out does not write over the cluster file that was read", () => {
  const text = exampleText("clusters/small.json");
  const folder = folderWith({ "cluster.yaml": text });
  const { status } = plancast(`optimize ${JOB} --cluster ${folder}/cluster.yaml --max-workers 4 --out ${folder}`);
  expect([status, readdirSync(folder), readFileSync(join(folder, "cluster.yaml"), "utf8")]).toEqual([
    2,
    ["cluster.yaml"],
    text,
  ]);
});

test("nothing is written if no cluster qualifies", () => {
  const folder = folderWith({});
  expect(plancast(`optimize ${JOB} --families m5 --max-workers 2 --max-seconds 1 --out ${folder}`).status).toBe(1);
  expect(readdirSync(folder)).toEqual([]);
});

test("launch files that are left from another cluster are named, and kept", () => {
  const folder = folderWith({});
  const search = (rest) => plancast(`optimize examples/plans/linreg-ds/script.dml --best-only --out ${folder} ${rest}`);
  expect(search("--min-workers 2").stderr).toBe("");
  expect(search("--max-workers 0").stderr).toContain(
    "emr_configurations.json and emr_instance_groups.json, for another",
  );
  expect(readdirSync(folder)).toContain("emr_configurations.json");
});
