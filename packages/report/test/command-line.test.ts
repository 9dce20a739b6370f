import { expect, test } from "vitest";
import { commandLineOf, inputsText } from "../src/index.js";

const job = { file: "jobs/a.dml", text: "" };
const conf = ["spark.my.pin=hunter two"];
const hadoopRule = `<configuration><property><name>hadoop.security.sensitive-config-keys</name><value>pin$</value></property></configuration>`;

test.each([
  [{ nvargs: { token: "hunter&two", X: "a" } }, "-nvargs 'token=[redacted]' -nvargs X=a"],
  [{ conf: ["spark.ssl.keyPassword=hunter two;x"] }, "--conf 'spark.ssl.keyPassword=[redacted]'"],
  [{ set: ["x.password=hunter 'two'"] }, "--set 'x.password=[redacted]'"],
  [{ conf }, "--conf 'spark.my.pin=hunter two'"],
  [{ conf: [...conf, "spark.redaction.regex=pin"] }, "--conf 'spark.my.pin=[redacted]'"],
  [{ conf, sparkDefaults: { text: "spark.redaction.regex pin" } }, "--conf 'spark.my.pin=[redacted]'"],
  [{ conf, cluster: { text: "spark: { spark.redaction.regex: pin }" } }, "--conf 'spark.my.pin=[redacted]'"],
  [{ set: ["my.pin=hunter two"], queues: [{ text: hadoopRule }] }, "--set 'my.pin=[redacted]'"],
])("the whole value of a secret option is hidden: %j", (options, shown) => {
  expect(commandLineOf("estimate", { job, ...options }).join(" ")).toContain(shown);
});

test("files of one name keep the folders that tell them apart", () => {
  const [queues, diff] = ["/etc/now/conf/x.xml", "/etc/next/conf/x.xml"].map((file) => [{ file, text: "" }]);
  expect(commandLineOf("queues", { queues, diff, nodes: { file: "/etc/nodes.json", text: "" } })).toEqual([
    "plancast queues now/conf/x.xml",
    "--diff next/conf/x.xml",
    "--nodes nodes.json",
  ]);
});

test("the sizes of the first inputs are named, and the others counted", () => {
  const inputs = [..."abcdefg"].map((path) => ({ path, rows: 10, cols: 2 }));
  expect(inputsText({ inputs: inputs.slice(0, 2) })).toBe("It reads a of 10x2, b of 10x2.");
  expect(inputsText({ inputs })).toMatch(/e of 10x2 and 2 more\.$/);
  expect(inputsText({})).toBeUndefined();
});
