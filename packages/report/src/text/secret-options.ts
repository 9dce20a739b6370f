import { parseSparkDefaults } from "@plancast/cluster";
import {
  type IsSecretSetting,
  isSecretName,
  REDACTED,
  readYaml,
  type Source,
  secretRuleOf,
} from "@plancast/diagnostics";
import { parseConfiguration } from "@plancast/yarn";

type Setting = readonly [key: string, value: string];

/** The fields of a request that may hold the user's own rules for secrets. */
interface RuleFields {
  readonly conf?: readonly string[];
  readonly set?: readonly string[];
  readonly sparkDefaults?: Source;
  readonly cluster?: Source;
  readonly queues?: Source | readonly Source[];
  readonly job?: { readonly settings?: ReadonlyMap<string, string> };
}

const STATES_RULE = /redaction|sensitive-config-keys/;

const CLUSTER_FILE = { what: "cluster file", example: "workers: 4", maxCharacters: Infinity };
/** Included files are not at hand here. */
const readReference = () => ({ text: "<configuration/>" });
/** Every configuration needs one key of the scheduler, and the real ones may all be included. */
const SCHEDULER_KEY = { text: "yarn.scheduler.capacity.root.state=RUNNING" };

function splitSetting(text: string): Setting {
  const [, key = "", value = ""] = /^\s*([^=\s]*)[=\s]*(.*)$/s.exec(text) ?? [];
  return [key, value];
}

function settingsOf(queues: readonly Source[]): Setting[] {
  const configuration = parseConfiguration([SCHEDULER_KEY, ...queues], { readReference });
  return Array.from(configuration.keys(), (key) => [key, configuration.property(key)?.value ?? ""]);
}

function ruleOf({ conf = [], set = [], sparkDefaults, cluster, queues = [], job }: RuleFields): IsSecretSetting {
  const withRules = (...sources: (Source | undefined)[]) =>
    sources.filter((source): source is Source => STATES_RULE.test(source?.text ?? ""));
  return secretRuleOf([
    ...[...conf, ...set].map(splitSetting),
    ...(job?.settings ?? []),
    ...withRules(sparkDefaults).flatMap(({ text }) =>
      parseSparkDefaults(text).map(({ key, value }): Setting => [key, value]),
    ),
    ...withRules(cluster).flatMap((source) => {
      const { spark, yarn } = Object(readYaml(source, CLUSTER_FILE).value);
      return Object.entries({ ...spark, ...yarn }).map(([key, value]): Setting => [key, String(value)]);
    }),
    ...(withRules(...[queues].flat()).length > 0 ? settingsOf([queues].flat()) : []),
  ]);
}

/**
 * Hides the whole value of each `KEY=VALUE` whose key is secret. In a sentence a value can only be taken to end at a
 * space or a sign, but an option's value ends where the option does.
 */
export function hideSecretValues(option: string, entries: readonly string[], request: object): readonly string[] {
  if (!["conf", "set", "nvargs"].includes(option) || entries.length === 0) return entries;
  const isSecret = option === "nvargs" ? isSecretName : ruleOf(request);
  return entries.map((entry) => {
    const [key, value] = splitSetting(entry);
    return isSecret(key, value) ? `${key}=${REDACTED}` : entry;
  });
}
