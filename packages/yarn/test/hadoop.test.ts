import { readFileSync } from "node:fs";
import {
  amLimit,
  applicationLimits,
  createQueueTree,
  HADOOP_VERSIONS,
  inRefreshOrder,
  placeSubmission,
  userAmLimit,
  userLimitRange,
} from "@plancast/scheduler";
import { checkLiveRefresh, loadScheduler, parseConfiguration } from "@plancast/yarn";
import { expect, test } from "vitest";
import { nodesOf } from "./builders.js";

// tools/hadoop/compare-queues.ts records the sample, and runs this test on thousands more.
const { HADOOP_ANSWERS, HADOOP_VERSION } = process.env;
const versions = HADOOP_ANSWERS ? [HADOOP_VERSION] : HADOOP_VERSIONS;
const casesOf = (version) =>
  readFileSync(HADOOP_ANSWERS ?? new URL(`fixtures/hadoop-${version}.jsonl`, import.meta.url), "utf8")
    .trimEnd()
    .split("\n")
    .map((line, index) => ({ index, version, ...JSON.parse(line) }));

const load = (properties, nodes, hadoopVersion) =>
  loadScheduler(parseConfiguration([{ text: JSON.stringify(properties), file: "yarn-site.json" }]), nodesOf(...nodes), {
    hadoopVersion,
  });

function figuresOf(tree, partitions) {
  const figures = {};
  for (const queue of tree.queues) {
    for (const partition of queue.partitions.filter((partition) => partitions.includes(partition))) {
      const { min, max } = tree.allotment(queue, partition);
      const { perQueue, perUser } = applicationLimits(tree, queue);
      const limits = [
        amLimit(tree, queue, partition),
        userAmLimit(tree, queue, partition),
        userLimitRange(tree, queue, partition).contended,
      ];
      figures[`${queue.path}@${partition}`] = [min, max, ...(queue.isLeaf ? limits : [])];
      if (queue.isLeaf) figures[queue.path] = [perQueue, perUser];
    }
  }
  // Through JSON, as Hadoop's came, which has no negative zero.
  return JSON.parse(JSON.stringify(figures));
}

/** Where a parent or a partition has none of a resource, Hadoop's NaN raises the one and hides the other. */
const isBlurredByNaN = (warning) => /^(BRANCH_UNDERUTILIZED|QUEUE_ZERO_RESOURCE)/.test(warning);

/** Hadoop 3.3.6 cannot find such a queue again, and creates it anew for each submission. Plancast creates it once. */
const createsQueueOfSharedName = (tree, { queues, afterSubmissions }) =>
  Object.keys(afterSubmissions).some((path) => {
    const name = path.split(".").at(-1);
    return !(path in queues) && !path.includes("@") && tree.named(name).length > 1;
  });

test.each(versions.flatMap(casesOf))(
  "case $index comes out as in Hadoop $version",
  ({ version, properties, nodes, partitions, submissions, refresh, hadoop }) => {
    const loaded = load(properties, nodes, version);
    expect(loaded.isAccepted, hadoop.refused ?? loaded.diagnostics[0]?.message).toBe(!hadoop.refused);
    if (hadoop.refused) {
      expect(loaded.diagnostics[0]).toMatchObject({ severity: "error", line: 1, fix: expect.any(String) });
      return;
    }
    let { tree } = loaded;
    expect(figuresOf(tree, partitions)).toEqual(hadoop.queues);

    const hasZeros = tree.queues.some(
      (queue) =>
        queue.children.length > 0 &&
        queue.partitions.some((partition) => tree.allotment(queue, partition).min.includes(0)),
    );
    const comparable = (warnings) => new Set(warnings.filter((warning) => !(hasZeros && isBlurredByNaN(warning))));
    const hasEmptyPartition = tree.root.partitions.some((partition) => (tree.totals.get(partition) ?? [0]).includes(0));
    if (!hasEmptyPartition) {
      expect(comparable(tree.diagnostics.map(({ code, queue }) => `${code} ${queue}`))).toEqual(
        comparable(hadoop.warnings ?? []),
      );
    }

    if (refresh) {
      const next = load(refresh, nodes, version);
      const [fault] = checkLiveRefresh(loaded, next).filter(({ severity }) => severity === "error");
      expect(fault !== undefined, hadoop.refreshRefused ?? fault?.message).toBe(Boolean(hadoop.refreshRefused));
      if (JSON.stringify(refresh) !== JSON.stringify(properties) || fault) return;
      expect(figuresOf(createQueueTree(inRefreshOrder(tree.config), tree.totals), partitions)).toEqual(
        hadoop.afterRefresh,
      );
      return;
    }
    for (const [index, submission] of submissions.entries()) {
      const placement = placeSubmission(tree, submission);
      const { queue, rejected } = hadoop.placements[index];
      const context = `${JSON.stringify(submission)}: ${rejected ?? placement.rejection?.message}`;
      expect(placement.rejection ? undefined : placement.queue.path, context).toBe(queue);
      tree = placement.tree;
      if (version === "3.3.6" && createsQueueOfSharedName(tree, hadoop)) return;
    }
    expect(figuresOf(tree, partitions)).toEqual(hadoop.afterSubmissions);
  },
);

test.each(versions)(
  "the cases for %s cover both outcomes, each engine and calculator, labels, a custom resource and created queues",
  (version) => {
    const cases = casesOf(version);
    const accepted = cases.filter(({ hadoop }) => !hadoop.refused);
    const kinds = {
      refused: cases.length - accepted.length,
      ...(version !== "3.3.6" && { nonLegacy: accepted.filter(({ hadoop }) => hadoop.warnings).length }),
      dominant: accepted.filter(({ properties }) => properties["yarn.scheduler.capacity.resource-calculator"]).length,
      labelled: accepted.filter(({ partitions }) => partitions.length > 1).length,
      custom: accepted.filter(({ properties }) => properties["yarn.resource-types"]).length,
      creating: accepted.filter(
        ({ hadoop }) => Object.keys(hadoop.afterSubmissions ?? {}).length > Object.keys(hadoop.queues).length,
      ).length,
      refreshRefused: accepted.filter(({ hadoop }) => hadoop.refreshRefused).length,
    };
    if (HADOOP_ANSWERS) console.log({ cases: cases.length, ...kinds });
    for (const count of Object.values(kinds))
      expect(count / cases.length).toSatisfy((share) => share > 0.03 && share < 0.6);
  },
);
