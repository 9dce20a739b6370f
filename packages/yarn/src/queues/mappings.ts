import type { ReadReference } from "@plancast/diagnostics";
import { isInputError, readJsonSequence, validate } from "@plancast/diagnostics";
import type { MappingRule } from "@plancast/scheduler";
import * as z from "zod";
import { PREFIX, quoted } from "../configuration/property.js";
import { javaTrim, type PropertyReader } from "./values.js";

const RULE_CLASSES_KEY = "yarn.scheduler.queue-placement-rules";
const TARGETS = {
  user: "%user",
  applicationName: "%application",
  primaryGroup: "%primary_group",
  primaryGroupUser: "%primary_group.%user",
  secondaryGroup: "%secondary_group",
  secondaryGroupUser: "%secondary_group.%user",
} as const;
const OTHER_POLICIES = ["specified", "reject", "defaultQueue", "setDefaultQueue", "custom"] as const;

function rulesSchema() {
  const rule = z
    .looseObject({
      type: z.enum(["user", "group", "application"]),
      matches: z.string().min(1),
      policy: z.enum([...(Object.keys(TARGETS) as (keyof typeof TARGETS)[]), ...OTHER_POLICIES]),
      parentQueue: z.string().nullish(),
      create: z.union([z.boolean(), z.stringbool({ truthy: ["true"], falsy: ["false"] })]).nullish(),
      fallbackResult: z.enum(["skip", "placeDefault", "reject"]).nullish(),
      customPlacement: z.string().nullish(),
      value: z.string().nullish(),
    })
    .refine(({ type, matches }) => type !== "group" || matches !== "*", { path: ["matches"], error: "name one group" })
    .refine(({ policy, customPlacement }) => policy !== "custom" || customPlacement != null, 'add "customPlacement"')
    .refine(({ policy, value }) => policy !== "setDefaultQueue" || value != null, 'add "value"');
  return z.looseObject({ rules: z.array(rule).default([]) });
}

type JsonRule = z.infer<ReturnType<typeof rulesSchema>>["rules"][number];

export function readMappings(reader: PropertyReader, readReference: ReadReference | undefined): MappingRule[] {
  if (reader.list(RULE_CLASSES_KEY).some((name) => name !== "user-group" && name !== "app-name")) {
    reader.notModelled(RULE_CLASSES_KEY, "only the built-in mappings are applied");
  }
  const formatKey = `${PREFIX}mapping-rule-format`;
  const format = reader.text(formatKey) ?? "legacy";
  const idle = format === "json" ? ["queue-mappings"] : ["mapping-rule-json", "mapping-rule-json-file"];
  for (const key of idle.map((setting) => PREFIX + setting).filter((key) => reader.text(key)?.trim())) {
    reader.report(
      "warning",
      key,
      "setting-unused",
      `${key} has no effect, as the mapping format is ${format}`,
      `change ${formatKey}, or remove it`,
    );
  }
  if (format === "json") return readJsonRules(reader, readReference);
  if (format !== "legacy") return reader.invalid(formatKey, "write legacy or json") ?? [];
  // Hadoop 3.3 applies only the kinds that are listed, in their order.
  const listed = reader.list(RULE_CLASSES_KEY);
  const kinds = !reader.isHadoop33 ? ["user-group", "app-name"] : listed.length > 0 ? listed : ["user-group"];
  return kinds.flatMap((kind) => {
    if (kind === "user-group") return readLegacyRules(reader, `${PREFIX}queue-mappings`, true);
    return kind === "app-name" ? readLegacyRules(reader, `${RULE_CLASSES_KEY}.app-name`, false) : [];
  });
}

function readLegacyRules(reader: PropertyReader, key: string, isTyped: boolean): MappingRule[] {
  return reader.list(key).flatMap((text): MappingRule[] => {
    const parts = text.split(":").map(javaTrim).filter(Boolean);
    const [type, name = "", target, ...rest] = isTyped ? parts : ["a", ...parts];
    const by = isTyped ? (type === "u" ? "user" : type === "g" ? "group" : undefined) : "application";
    if (by === undefined || target === undefined || rest.length > 0) {
      const fix = `write ${isTyped ? "u:USER:QUEUE or g:GROUP:QUEUE" : "NAME:QUEUE"}, with commas between mappings`;
      reader.report("error", key, "invalid-mapping", `${quoted(text)} is not a mapping`, fix);
      return [];
    }
    const match = by === "user" && name === "%user" ? undefined : ({ by, name } as const);
    return [
      {
        text,
        setting: key.replace(PREFIX, ""),
        match,
        action: { kind: "place", target, create: true },
        fallback: "default",
      },
    ];
  });
}

function readJsonRules(reader: PropertyReader, readReference: ReadReference | undefined): MappingRule[] {
  const setting = reader.text(`${PREFIX}mapping-rule-json`) ? "mapping-rule-json" : "mapping-rule-json-file";
  const key = PREFIX + setting;
  const written = reader.text(key);
  if (written === undefined) return [];
  const source =
    setting === "mapping-rule-json"
      ? { text: written }
      : readReference?.(written.trim(), reader.configuration.property(key)?.position.file);
  if (!source) {
    const message = `the file ${quoted(written)} was not found, so its rules are neither checked nor applied`;
    reader.report("warning", key, "mapping-file-not-found", message, "put a copy beside the configuration");
    return [];
  }
  try {
    const [document] = readJsonSequence(source);
    return validate(rulesSchema(), document?.value, document?.locate).rules.map((rule, index) => ({
      text: `${index + 1} (${rule.type} ${rule.matches}: ${rule.policy})`,
      setting,
      match: rule.type === "user" && rule.matches === "*" ? undefined : { by: rule.type, name: rule.matches },
      action: toAction(rule),
      fallback: rule.fallbackResult === "placeDefault" ? "default" : (rule.fallbackResult ?? "skip"),
    }));
  } catch (error) {
    if (!isInputError(error)) throw error;
    for (const { message, fix, line } of error.diagnostics) {
      reader.report("error", key, "invalid-mapping", `at line ${line ?? 1} of the mapping rules, ${message}`, fix);
    }
    return [];
  }
}

function toAction({ policy, parentQueue, create, customPlacement, value }: JsonRule): MappingRule["action"] {
  const place = (target: string) => ({ kind: "place", target, create: create ?? true }) as const;
  if (policy === "reject") return { kind: "reject" };
  if (policy === "setDefaultQueue") return { kind: "set-default", target: value ?? "" };
  if (policy === "defaultQueue") return { ...place("%default"), create: false };
  if (policy === "specified") return place("%specified");
  if (policy === "custom") return place(customPlacement ?? "");
  return place(parentQueue == null ? TARGETS[policy] : `${parentQueue}.${TARGETS[policy]}`);
}
