import { applyChanges, diffSchedulers } from "@plancast/yarn";
import { describe, expect, test } from "vitest";
import { faultOf } from "../../../vitest.helpers.js";
import { load, PREFIX, TEN_NODES } from "./builders.js";

const QUEUES = [
  "root.queues=prod,adhoc,default",
  "root.prod.capacity=60",
  "root.prod.queues=etl,reports",
  "root.prod.etl.capacity=70",
  "root.prod.reports.capacity=30",
  "root.adhoc.capacity=30",
  "root.adhoc.maximum-capacity=60",
  "root.default.capacity=10",
  'root.acl_submit_applications=" "',
  "root.acl_administer_queue=yarn",
  'root.prod.acl_submit_applications=" eng"',
  "root.adhoc.acl_submit_applications=*",
  "queue-mappings=g:eng:root.prod.etl",
];
const change = (changes, lines = QUEUES) => applyChanges(load(lines), changes, TEN_NODES, {});
const diffOf = (changes, lines = QUEUES) => diffSchedulers(load(lines), change(changes, lines).loaded);
const set = (...edits) => diffOf({ set: edits });
const ENG = { kind: "group", name: "eng" };
const ANYONE = { kind: "anyone", name: "" };

describe("a change says", () => {
  test("who loses access", () => {
    expect(set("root.prod.acl_submit_applications=eng").lostAccess).toEqual([
      { queue: "root.prod.etl", submitters: [ENG] },
      { queue: "root.prod.reports", submitters: [ENG] },
    ]);
    expect(set("root.adhoc.acl_submit_applications=ann").lostAccess).toEqual([
      { queue: "root.adhoc", submitters: [ANYONE] },
    ]);
    expect(set("root.prod.acl_submit_applications=*").lostAccess).toEqual([]);
    const enforced = diffOf({ set: ["yarn.acl.enable=true"] }, [...QUEUES, "yarn.acl.enable=false"]);
    expect(enforced.lostAccess.map(({ queue }) => queue)).toEqual([
      "root.prod.etl",
      "root.prod.reports",
      "root.default",
    ]);
  });

  test.each([
    ["queue-mappings=g:eng:root.adhoc", ENG, false, "root.prod.etl", "root.adhoc"],
    ["queue-mappings=", ENG, false, "root.prod.etl", "root.default"],
    ["queue-mappings=g:eng:root.prod.etl,u:%user:root.adhoc", ANYONE, false, "root.default", "root.adhoc"],
    ["queue-mappings-override.enable=true", ENG, true, "%specified", "root.prod.etl"],
  ])("whose submissions move with %s", (edit, submitter, namesQueue, before, after) => {
    expect(set(edit).moves).toMatchObject([{ submitter, namesQueue, before, after }]);
  });

  test("which queues stop", () => {
    expect(set("root.prod.state=STOPPED")).toMatchObject({ stopped: ["root.prod"], moves: [], lostAccess: [] });
  });

  test.each([
    ["root.adhoc.maximum-capacity=70", "refresh"],
    ["yarn.scheduler.maximum-allocation-mb=20480", "refresh"],
    ["yarn.resourcemanager.scheduler.monitor.enable=true", "refresh"],
    ["yarn.scheduler.minimum-allocation-mb=1024", "refresh"],
    ["yarn.scheduler.minimum-allocation-mb=2048", "restart"],
    ["resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator", "restart"],
    ["yarn.scheduler.maximum-allocation-mb=2048", undefined],
  ])("that %s needs: %s", (edit, needs) => {
    expect(set(edit).refresh.needs).toBe(needs);
  });

  test("that queues in a store are changed through the API", () => {
    const { refresh } = diffOf({ set: ["root.adhoc.maximum-capacity=70"] }, [
      ...QUEUES,
      "yarn.scheduler.configuration.store.class=zk",
    ]);
    expect(refresh).toMatchObject({ accepted: false, needs: "mutation-api" });
  });
});

describe("stated shares", () => {
  const edited = (changes, lines) =>
    change(changes, lines).edits.map(({ key, value }) => `${key.replace(PREFIX, "")}=${value}`);
  const sharesOf = ({ loaded: { tree } }) =>
    tree.root.children.map((queue) => Math.round(100 * tree.allotment(queue, "").share));

  test.each([undefined, "weight", "absolute"])(
    "all hold, and only the named queue gives, in the mode %s",
    (convert) => {
      const lines = [...QUEUES, ...edited({ convert })];
      expect(sharesOf(change({ add: ["root.adhoc=40", "root.prod=50"] }, lines))).toEqual([50, 40, 10]);
      expect(sharesOf(change({ add: ["root.ml=15", "root.gpu=5"], from: ["prod"] }, lines))).toEqual([
        40, 30, 10, 15, 5,
      ]);
    },
  );

  test.each([
    [{ add: ["root.adhoc=60", "root.prod=50"] }, "the shares under root would add up to 110%"],
    [{ add: ["root.adhoc=30", "root.prod=50", "root.default=10"] }, "the shares under root would add up to 90%"],
    [{ add: ["root.ml=15"], from: ["root.default"] }, "the shares under root would add up to 105%"],
    [{ add: ["root.ml=15"], from: ["etl"] }, '"etl" is not beside a queue that is added or resized'],
  ])("%j is refused", (changes, message) => {
    expect(faultOf(() => change(changes)).message).toBe(message);
  });

  test("are converted from mode to mode and back, and no guarantee or ceiling of memory moves", () => {
    let lines = QUEUES;
    for (const convert of ["weight", "absolute", "percent"]) {
      const { changes } = diffOf({ convert }, lines);
      const moved = changes.filter(
        ({ limit, before, after }) => /^m(?:in|ax)$/.test(limit) && before["memory-mb"] !== after["memory-mb"],
      );
      expect([edited({ convert }, lines).length >= 5, moved]).toEqual([true, []]);
      lines = [...lines, ...edited({ convert }, lines)];
    }
    expect(lines.slice(-6).every((line) => QUEUES.includes(line))).toBe(true);
  });
});
