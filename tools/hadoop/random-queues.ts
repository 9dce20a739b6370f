import { LATEST_HADOOP } from "./peer.js";
import type { Random } from "./random.js";
import { type Mode, maximumCapacity, oddValue, siblingCapacities } from "./random-capacities.js";

export const PREFIX = "yarn.scheduler.capacity.";
export const DOMINANT = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
const GPU = "yarn.io/gpu";
const NAMES = ["default", "etl", "ml", "adhoc", "eng", "sales", "ann", "bob"];
const USERS = ["ann", "bob", "c.d"];
const GROUPS = ["eng", "sales", "ml"];
const ACLS = [" ", " ", "*", "ann", " eng", "bob,c.d sales", "ann, bob"];

type Properties = Record<string, string>;

/** A configuration with its nodes, and either some submissions or a refresh. About a third are refused. */
export function randomQueueCase(random: Random, hasGpus: boolean, version = LATEST_HADOOP) {
  const chance = (odds: number) => random.fraction() < odds;
  // Hadoop 3.3 refuses weights and mixed modes, so few of its cases have them.
  const hasWeights = version === LATEST_HADOOP || chance(0.1);
  const isLegacy = !hasWeights || chance(0.5);
  const labels = ["blue", "red"].slice(0, random.pick([0, 0, 1, 2]));
  const resourceNames = ["memory", "vcores", ...(hasGpus ? [GPU] : [])];
  const properties: Properties = {
    "yarn.acl.enable": "true",
    "yarn.scheduler.minimum-allocation-mb": random.pick(["1024", "512", "32", "1000"]),
    "yarn.scheduler.minimum-allocation-vcores": random.pick(["1", "1", "2"]),
    "yarn.scheduler.maximum-allocation-mb": "32768",
    "yarn.scheduler.maximum-allocation-vcores": "16",
    ...(hasGpus && { "yarn.resource-types": GPU }),
  };
  const set = (key: string, value: string | number, odds = 1) => {
    const isSet = chance(odds);
    if (isSet) properties[PREFIX + key] = String(value);
    return isSet;
  };
  set("legacy-queue-mode.enabled", String(isLegacy));
  set("resource-calculator", DOMINANT, hasGpus ? 0.99 : 0.5);
  set("maximum-applications", random.pick([100, 5000, 7]), 0.3);
  set("global-queue-max-application", 50, 0.15);
  set("maximum-am-resource-percent", random.pick([0.2, 0.35, 1]), 0.4);
  set("user-limit-factor", 2, 0.1);

  const nodes = Array.from({ length: random.pick([0, 1, 2, 3, 3, 4, 5, 6, 7]) }, (_, index) => ({
    name: `node${index}`,
    partition: random.pick(["", "", ...labels]),
    resources: {
      "memory-mb": random.pick([8192, 10_240, 65_536, 250_000, 20_000_001, 3000 + random.below(100_000)]),
      vcores: 1 + random.below(64),
      ...(hasGpus && { [GPU]: random.pick([0, 1, 4, 8]) }),
    },
  }));

  const paths: string[] = [];
  const leaves: string[] = [];
  const creators: string[] = [];
  const setLimits = (owner: string) => {
    set(`${owner}.user-limit-factor`, random.pick([1, 2, 0.5, 3.3, -1, 10]), 0.4);
    set(`${owner}.minimum-user-limit-percent`, random.pick([10, 25, 33, 50, 100]), 0.4);
    set(`${owner}.maximum-am-resource-percent`, random.pick([0.1, 0.25, 0.5, 0.07, 1]), 0.3);
    set(`${owner}.maximum-applications`, random.pick([0, 3, 200]), 0.1);
    set(`${owner}.acl_submit_applications`, random.pick(ACLS), 0.4);
  };
  const addChildren = (
    parent: string,
    depth: number,
    parentMode: Mode | undefined,
    amounts: readonly number[],
    parentLabels: string[],
  ) => {
    const legacyMode =
      parentMode === "absolute"
        ? parentMode
        : random.pick([
            "percent",
            "percent",
            hasWeights ? "weight" : "percent",
            ...(parentMode ? [] : ["absolute" as const]),
          ] as const);
    const mode: Mode =
      isLegacy && chance(0.97) ? legacyMode : random.pick(["percent", "weight", "absolute", "mixed", "mixed"] as const);
    const names = NAMES.filter((name) => (name === "default" ? depth === 0 && chance(0.9) : chance(0.27))).sort(
      () => random.fraction() - 0.5,
    );
    if (names.length === 0) names.push(random.pick(NAMES));
    set(`${parent}.queues`, names.join(random.pick([",", ", "])));
    const ownLabels = parentLabels.filter(() => chance(0.9));
    const [own = [], ...byLabel] = ["", ...ownLabels].map((label) => {
      const capacities = siblingCapacities(random, mode, names.length, resourceNames, amounts);
      for (const [index, { text, amounts }] of capacities.entries()) {
        const stem = `${parent}.${names[index]}${label && `.accessible-node-labels.${label}`}`;
        set(`${stem}.capacity`, text, label && mode !== "percent" ? 0.9 : 0.995);
        set(
          `${stem}.maximum-capacity`,
          // Hadoop 3.3 refuses a maximum below the guarantee, so most of its maximums are above it.
          !hasWeights && mode === "percent" && chance(0.9)
            ? Math.max(Math.ceil(Number(text)), random.pick([70, 90, 100]))
            : maximumCapacity(random, mode, resourceNames, amounts),
          mode === "absolute" || !hasWeights ? 0.25 : 0.4,
        );
        set(`${stem}.maximum-am-resource-percent`, 0.3, 0.1);
      }
      return capacities;
    });
    if (mode === "weight" || !isLegacy) addTemplate(parent, "auto-queue-creation-v2", 0.25);
    for (const [index, name] of names.entries()) {
      const path = `${parent}.${name}`;
      const least = (own[index]?.amounts ?? []).map((amount, type) =>
        Math.min(amount, ...byLabel.map((label) => label[index]?.amounts[type] ?? 0)),
      );
      paths.push(path);
      set(`${path}.accessible-node-labels`, ownLabels.join(",") || " ", 0.3);
      set(`${path}.state`, "STOPPED", 0.04);
      setLimits(path);
      if (depth < 2 && name !== "default" && chance(0.3)) addChildren(path, depth + 1, mode, least, ownLabels);
      else if (
        !addTemplate(path, "auto-create-child-queue", hasWeights ? 0.07 : 0.25, mode, least) &&
        !addTemplate(path, "auto-queue-creation-v2", hasWeights ? 0.05 : 0.005)
      )
        leaves.push(path);
    }
  };
  const addTemplate = (path: string, kind: string, odds: number, mode?: Mode, amounts: readonly number[] = []) => {
    if (!set(`${path}.${kind}.enabled`, "true", odds)) return false;
    const flexible = `${random.pick([path, path, path.replace(/\.\w+$/, ".*")])}.${kind}.${random.pick(["template", "leaf-template", "parent-template"])}`;
    const template = mode ? `${path}.leaf-queue-template` : flexible;
    const [absolute] = siblingCapacities(random, "absolute", 2, resourceNames, amounts);
    set(
      `${template}.capacity`,
      mode === "absolute" ? (absolute?.text ?? "") : mode ? random.pick([10, 40, 60]) : "3w",
      mode ? 0.95 : 0.5,
    );
    set(`${template}.maximum-capacity`, hasWeights ? 80 : random.pick([80, 80, 50]), 0.3);
    set(`${path}.${kind}.max-queues`, 2, 0.1);
    setLimits(template);
    return creators.push(path) > 0;
  };
  addChildren(
    "root",
    0,
    undefined,
    [50_000 + random.below(300_000), 20 + random.below(150), 12].slice(0, resourceNames.length),
    labels,
  );
  if (version !== LATEST_HADOOP)
    for (const label of labels) set(`root.accessible-node-labels.${label}.capacity`, 100, 0.85);
  if (chance(0.5))
    for (const acl of ["submit_applications", "administer_queue"]) set(`root.acl_${acl}`, random.pick(ACLS));

  const shortOrFull = (path: string) => (chance(0.25) ? path.slice(path.lastIndexOf(".") + 1) : path);
  const variable = () => random.pick(["%user", "%user", "%primary_group", "%secondary_group", "%primary_group.%user"]);
  const target = () =>
    chance(0.5)
      ? shortOrFull(random.pick(leaves) ?? "none")
      : !hasWeights && (creators.length === 0 || chance(0.2))
        ? variable()
        : `${hasWeights || chance(0.05) ? random.pick([...creators, ...creators, "root"]) : random.pick(creators)}.${variable()}`;
  const rules = Array.from({ length: random.below(4) }, () => ({
    ...random.pick([
      { type: "user", matches: random.pick([...USERS, "*", "*"]) },
      { type: "group", matches: random.pick(GROUPS) },
    ]),
    policy: random.pick([
      "custom",
      "custom",
      "specified",
      "user",
      "primaryGroupUser",
      "secondaryGroup",
      "defaultQueue",
      "setDefaultQueue",
      "applicationName",
      "reject",
    ]),
    customPlacement: target(),
    value: random.pick(leaves),
    parentQueue: random.pick([...creators, undefined, "root"]),
    create: random.pick([undefined, true, false]),
    fallbackResult: random.pick([undefined, "skip", "placeDefault", "reject"]),
  }));
  if (set("mapping-rule-format", "json", hasWeights ? 0.4 : 0.05)) set("mapping-rule-json", JSON.stringify({ rules }));
  else
    set(
      "queue-mappings",
      rules.map(({ type, matches }) => `${type[0]}:${matches.replace("*", "%user")}:${target()}`).join(","),
      rules.length,
    );
  if (!hasWeights && chance(0.3)) {
    const kinds = random.pick(["user-group,app-name", "app-name,user-group", "app-name", "user-group"]);
    properties["yarn.scheduler.queue-placement-rules"] = kinds;
    properties["yarn.scheduler.queue-placement-rules.app-name"] = random.pick([
      `etl:${shortOrFull(random.pick(leaves) ?? "none")}`,
      `etl:${target()}`,
      `%application:${random.pick([...creators, "root"])}.%application`,
    ]);
  }
  set("queue-mappings-override.enable", "true", 0.3);

  if (chance(0.35)) Object.assign(properties, randomEdit(random, paths, labels));
  const base = { properties, nodes, partitions: ["", ...labels] };
  if (chance(0.35)) return { ...base, refresh: { ...properties, ...randomRefresh(random, properties, paths, labels) } };
  const submissions = Array.from({ length: 4 }, () => ({
    user: random.pick(USERS),
    // Hadoop 3.3 rejects a user who has no group. Plancast takes such a user's groups as not stated.
    groups: GROUPS.filter((group) => chance(0.6) || (version !== LATEST_HADOOP && group === "ml")).sort(
      () => random.fraction() - 0.5,
    ),
    queue: random.pick([
      "default",
      "default",
      shortOrFull(random.pick(paths)),
      `${random.pick([...creators, "root"])}.${random.pick(["x", "y", "x.y", "x.y.z"])}`,
    ]),
    applicationName: random.pick(["etl", "report"]),
  }));
  return { ...base, submissions };
}

/** One edit of the kind that may well be refused. */
function randomEdit(random: Random, paths: readonly string[], labels: readonly string[]): Properties {
  const path = random.pick([...paths, "root"]);
  const label = random.pick([...labels, "green"]);
  const edits: Properties[] = [
    ...["capacity", "capacity", "capacity", "maximum-capacity", "maximum-capacity"].map((key) => ({
      [key]: oddValue(random),
    })),
    { [`accessible-node-labels.${label}.${random.pick(["capacity", "maximum-capacity"])}`]: oddValue(random) },
    { "accessible-node-labels": random.pick(["*", label, " "]) },
    { [`accessible-node-labels.${label}`]: "10" },
    { "default-node-label-expression": label },
    { "ordering-policy": random.pick(["fair", "fifo", "utilization", "priority-utilization", "FAIR", " fair "]) },
    { state: random.pick(["RUNNING", "stopped", "DRAINING", "RUNNING "]) },
    { "maximum-allocation-mb": random.pick(["4096", "65536", "0x1000", "4g"]) },
    {
      "maximum-allocation": random.pick(["memory-mb=4096,vcores=2", "memory=64G,vcores=2", "memory=4Gi", "vcores=32"]),
    },
    { "user-settings.ann.weight": random.pick(["0.5", "2", "20", "-1", "x"]) },
    {
      "maximum-application-lifetime": random.pick(["100", "0", "-1"]),
      "default-application-lifetime": random.pick(["50", "200"]),
    },
    { "allow-zero-capacity-sum": "true", capacity: "0" },
    {
      [random.pick(["user-limit-factor", "max-parallel-apps", "priority", "maximum-applications"])]: random.pick([
        "2.5",
        " 3",
        "x",
      ]),
    },
    { queues: random.pick(["a,a", "a,", "a, "]), "a.capacity": random.pick(["50", "100"]) },
  ];
  return Object.fromEntries(
    Object.entries(random.pick(edits)).map(([key, value]) => [`${PREFIX}${path}.${key}`, value]),
  );
}

function randomRefresh(
  random: Random,
  properties: Properties,
  paths: readonly string[],
  labels: readonly string[],
): Properties {
  const path = random.pick(paths);
  const key = (setting: string) => `${PREFIX}${path}.${setting}`;
  const listKey = `${PREFIX}${path.slice(0, path.lastIndexOf("."))}.queues`;
  const others = properties[listKey]?.split(/, ?/).filter((name) => !path.endsWith(`.${name}`)) ?? [];
  const removal = { [listKey]: others.join(",") || "other" };
  return random.pick([
    {},
    removal,
    { ...removal, [key("state")]: "STOPPED" },
    { [key("queues")]: "inner", [key("inner.capacity")]: "100", ...random.pick([{}, { [key("state")]: "STOPPED" }]) },
    { [key("auto-create-child-queue.enabled")]: random.pick(["true", "false"]) },
    { [key("maximum-allocation-mb")]: "2048" },
    { [key("state")]: "RUNNING" },
    randomEdit(random, paths, labels),
  ]);
}
