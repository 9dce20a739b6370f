/** Compares a plan that Plancast has placed anew with the one that SystemDS compiled for the same cluster. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseCluster } from "@plancast/cluster";
import { allBlocks, allSizedBlocks, expressionsOf, inferPlan, type Lines, type Plan, sizedInstructionsOf } from "@plancast/ir";
import { liftPlan, modeFor, type PlaceOptions, placePlan } from "@plancast/planner";
import { OpcodeTable, readExplain } from "@plancast/systemds";

export const EXAMPLES_FOLDER = fileURLToPath(new URL("../../examples", import.meta.url));

/** What SystemDS compiled for one cluster. */
export interface Compiled extends Pick<PlaceOptions, "mode" | "budgets" | "driverCores"> {
  readonly cluster: string;
  readonly plan: Plan;
}

export interface Pair {
  readonly from: string;
  readonly to: string;
  /** The real plans have different Spark opcodes in the blocks compared. */
  readonly differs: boolean;
  /** One for each block whose Spark opcodes are not SystemDS's. */
  readonly mismatches: readonly string[];
}

/** Spark opcodes by the function and lines of their block. */
type Blocks = Map<string, string[]>;

const table = new OpcodeTable([]);
const keyOf = (functionName = "main", lines?: Lines) => `${functionName} ${lines?.join("-")}`;
const onSpark = (opcode: string | undefined) => (opcode?.startsWith("SPARK ") ? [opcode.slice(6)] : []);

export function readPlan(path: string): Plan {
  return readExplain(readFileSync(path, "utf8"), { file: path }).plan;
}

/** A script's stored plans for the example clusters. */
export function storedPlans(folder: string): Compiled[] {
  return ["single", "small", "large"].map((cluster) => {
    const { workers, budgets, driver } = parseCluster(readFileSync(join(EXAMPLES_FOLDER, "clusters", `${cluster}.json`), "utf8"));
    const plan = readPlan(join(folder, `${cluster}.runtime.txt`));
    return { cluster, plan, mode: modeFor(workers), budgets, driverCores: driver.vcores };
  });
}

/** Every ordered pair of the plans, each with itself too. */
export function comparePairs(compiled: readonly Compiled[]): Pair[] {
  return compiled.flatMap((source) => {
    const sized = inferPlan(liftPlan(source.plan));
    const before = printed(source.plan);
    return compiled.map((target) => {
      const ours: Blocks = new Map();
      for (const block of allSizedBlocks(placePlan(sized, { ...target, afresh: true }).body)) {
        const steps = sizedInstructionsOf(block).filter(({ instruction }) => !seen(ours, instruction));
        const opcodes = steps.flatMap(({ instruction, placement }) => onSpark(table.spell(instruction, instruction.placement ?? placement)));
        append(ours, keyOf(block.functionName, block.lines), opcodes);
      }
      const real = printed(target.plan);
      const keys = [...ours.keys()].filter((key) => real.blocks.has(key) && !real.unsized.has(key));
      const missedKeys = [...real.blocks.keys()].filter((key) => !ours.has(key) && !before.blocks.has(key) && !real.unsized.has(key));
      const contrast = (blocks: Blocks) => [...keys, ...missedKeys].flatMap((key) => describe(key, blocks.get(key), real.blocks.get(key)));
      return { from: source.cluster, to: target.cluster, differs: contrast(before.blocks).length > 0, mismatches: contrast(ours) };
    });
  });
}

const counted = new WeakMap<Blocks, Set<object>>();

/** A function that is called with several sizes is placed once for each, and printed once. */
function seen(blocks: Blocks, instruction: object): boolean {
  const known = counted.get(blocks) ?? new Set();
  counted.set(blocks, known);
  return known.size === known.add(instruction).size;
}

function append(blocks: Blocks, key: string, opcodes: readonly string[]): void {
  blocks.set(key, [...(blocks.get(key) ?? []), ...opcodes]);
}

function printed(plan: Plan): { blocks: Blocks; unsized: Set<string> } {
  const [blocks, unsized] = [new Map(), new Set<string>()];
  for (const { name, body } of [{ name: undefined, body: plan.body }, ...plan.functions]) {
    for (const block of allBlocks(body)) {
      const key = keyOf(name, block.lines);
      const instructions = (block.kind === "basic" ? [block] : expressionsOf(block)).flatMap((each) => each.instructions);
      append(blocks, key, instructions.flatMap((each) => onSpark(table.spell(each, each.placement))));
      const outputs = instructions.flatMap((each) => each.outputs);
      if (outputs.some(({ kind, rows, cols }) => (kind === "matrix" || kind === "frame") && (rows === undefined || cols === undefined))) unsized.add(key);
    }
  }
  return { blocks, unsized };
}

function describe(key: string, ours: readonly string[] = [], real: readonly string[] = []): string[] {
  const extra = [...ours];
  const missing = real.filter((opcode) => !extra.includes(opcode) || !extra.splice(extra.indexOf(opcode), 1));
  const changes = [...missing.map((opcode) => `-${opcode}`), ...extra.map((opcode) => `+${opcode}`)];
  return changes.length > 0 ? [`${key}: ${changes.join(" ")}`] : [];
}
