import { applyChanges, writeConfiguration, writeSchedulerUpdate } from "@plancast/yarn";
import { describe, expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { load, PREFIX, TEN_NODES, TWO_QUEUES } from "./builders.js";

const editsOf = (entries) =>
  Object.entries(entries).map(([key, value]) => ({
    key: key.startsWith("yarn.") ? key : PREFIX + key,
    value,
    position: {},
  }));
const write = (text, entries) => writeConfiguration([{ text }], editsOf(entries))[0].text;
const json = JSON.stringify;
const xml = (pairs) =>
  pairs.map(([key, value]) => `<property><name>${key}</name><value>${value}</value></property>`).join("");

/** Each form writes a list of keys and values as a user would have. */
const FORMS = {
  "XML on one line": (pairs) => `<configuration>${xml(pairs)}</configuration>`,
  "XML with comments": (pairs) =>
    `<?xml version="1.0"?>\n<!-- <property> ours -->\n<configuration>\n${pairs
      .map(([key, value]) => `  <property>\n    <name>${key}</name>\n    <value>${value}</value>\n  </property>\n`)
      .join("")}</configuration>\n`,
  lines: (pairs) => `# ours\n${pairs.map((pair) => pair.join("=")).join("\n")}`,
  "padded lines": (pairs) => pairs.map((pair) => `${pair.join(" = ")}\n`).join(""),
  "Dataproc's lines": (pairs) => pairs.map((pair) => `capacity-scheduler:${pair.join("=")}\n`).join(""),
  EMR: (pairs) => json([{ Classification: "capacity-scheduler", Properties: Object.fromEntries(pairs) }], null, 2),
  "JSON on one line": (pairs) => json(Object.fromEntries(pairs)),
  "/scheduler-conf": (pairs) => json({ property: pairs.map(([name, value]) => ({ name, value })) }, null, 2),
  YAML: (pairs) => `Properties: # ours\n${pairs.map(([key, value]) => `  ${key}: "${value}"\n`).join("")}`,
  "Dataproc's YAML": (pairs) => pairs.map(([key, value]) => `capacity-scheduler:${key}: '${value}'\n`).join(""),
  Cloudera: (pairs) =>
    json({
      configs: [
        {
          name: "resourcemanager_capacity_scheduler_configuration",
          value: `<?xml version="1.0"?>\n<configuration>${xml(pairs)}</configuration>`,
        },
      ],
    }),
};
const pairsOf = (...lines) => lines.map((line) => (PREFIX + line).split("="));
const BEFORE = pairsOf(...TWO_QUEUES, "root.b.maximum-capacity=50");
const AFTER = pairsOf("root.queues=a,b", "root.a.capacity=60", "root.a.ordering-policy=fair", "root.b.capacity=40");
const EDITS = {
  "root.a.capacity": "60",
  "root.b.capacity": "40",
  "root.a.ordering-policy": "fair",
  "root.b.maximum-capacity": "",
};

describe.each(Object.entries(FORMS))("%s", (_, format) => {
  test.each([(text) => text, (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`])(
    "changes only by its edits (%#)",
    (saved) => {
      expect(write(saved(format(BEFORE)), {})).toBe(saved(format(BEFORE)));
      expect(write(saved(format(BEFORE)), EDITS)).toBe(saved(format(AFTER)));
    },
  );
});

test("a description and a comment stay with their property, and a value stays text", () => {
  const text = `<configuration>\n  <property><name>${PREFIX}root.queues</name><value>a</value><description>All</description></property> <!-- why -->\n</configuration>`;
  expect(write(text, { "root.queues": "b", "root.acl_submit_applications": " r&d" })).toBe(
    text.replace(">a<", ">b<").replace("-->", `-->\n  ${xml([[`${PREFIX}root.acl_submit_applications`, " r&amp;d"]])}`),
  );
});

test("a key of the site goes to the site's file, and is refused without one", () => {
  const format = FORMS["XML with comments"];
  const site = [["yarn.acl.enable", "true"]];
  const added = ["yarn.resourcemanager.scheduler.monitor.enable", "true"];
  const edits = editsOf(Object.fromEntries([added]));
  const written = writeConfiguration([{ text: format(site) }, { text: format(BEFORE) }], edits);
  expect(written.map(({ text }) => text)).toEqual([format([...site, added]), format(BEFORE)]);
  expect(faultOf(() => writeConfiguration([{ text: format(BEFORE) }], edits)).fix).toMatch(/^give yarn-site.xml too/);
});

test("an edit that would not read back as it was meant is refused", () => {
  expect(faultOf(() => write(`${PREFIX}root.queues: >-\n  a,\n  b\n`, { "root.queues": "c" })).code).toBe(
    "unwritable-edit",
  );
});

test("an update of /scheduler-conf adds and changes queues, and refuses a key of the site", () => {
  const current = load(TWO_QUEUES);
  const update = (changes) => writeSchedulerUpdate(current, applyChanges(current, changes, TEN_NODES, {}).loaded);
  const entry = (key, value) => `<entry><key>${key}</key><value>${value}</value></entry>`;
  const queue = (kind, path, value) =>
    `<${kind}-queue><queue-name>${path}</queue-name><params>${entry("capacity", value)}</params></${kind}-queue>`;
  expect(update({ add: ["root.c=10"], from: ["a"], set: ["maximum-applications=5"] }).replace(/\n */g, "")).toBe(
    `<sched-conf>${queue("add", "root.c", 10)}${queue("update", "root.a", 60)}<global-updates>${entry(`${PREFIX}maximum-applications`, 5)}</global-updates></sched-conf>`,
  );
  expect(faultOf(() => update({ set: ["yarn.acl.enable=true"] })).code).toBe("unwritable-edit");
});

test("lines keep their own ends, and an edit goes into a platform's overrides", () => {
  const edit = [{ key: `${PREFIX}root.a.capacity`, value: "100.0", position: {} }];
  const mixed = `${PREFIX}root.queues=a\r\n${PREFIX}root.a.capacity=100\n# End\r\n`;
  expect(writeConfiguration([{ text: mixed }], edit)[0].text).toBe(mixed.replace("=100", "=100.0"));
  const overlay = JSON.stringify([
    { Classification: "capacity-scheduler", Properties: { [`${PREFIX}maximum-applications`]: "9" } },
  ]);
  const [base, overrides] = writeConfiguration([{ text: mixed }, { text: overlay }], edit);
  expect([base.text, JSON.parse(overrides.text)[0].Properties[edit[0].key]]).toEqual([mixed, "100.0"]);
});
