// Finds the field for a file that is dropped anywhere on the page.
import { isDml } from "@plancast/systemds";
import type { ViewName } from "../answer.js";
import { type FileField, slotOf } from "./fields.js";
import { FORMS } from "./forms.js";
import { type Inputs, withFiles } from "./inputs.js";
import { type ReadFile, withAdded } from "./read-file.js";

const PLAN = /MAIN PROGRAM|SystemDS Statistics|"plancast-plan"/;

/** The kinds of file, each with the keys of the fields that take it, the likeliest first. The first kind that fits counts. */
const KINDS: readonly (readonly [keys: readonly string[], fits: (file: ReadFile) => boolean])[] = [
  [["mtd", "files"], ({ given }) => /\.mtd$/i.test(given.file)],
  [
    ["matrix"],
    ({ given, head }) => /\.(?:mtx|mm|ijv|libsvm|svm)(?:\.gz)?$/i.test(given.file) || head.startsWith("%%MatrixMarket"),
  ],
  [["run", "job", "history"], ({ isLog, head }) => isLog || PLAN.test(head)],
  [["profile"], ({ head }) => head.includes('"plancast-profile"')],
  [
    ["trace", "background"],
    ({ head }) => /^\W{0,9}jobs"?\s*:|"apps"|<apps>|"(?:job\.tasks|am\.type|num\.nodes)"/m.test(head),
  ],
  [["cluster", "nodes"], ({ head }) => /(?:^|[{,])\s*"?driver"?\s*:/m.test(head)],
  [
    ["queues"],
    ({ given, head }) =>
      /yarn\.(?:scheduler|resource)/.test(head) || /capacity-scheduler|yarn-site|resource-types/.test(given.file),
  ],
  [["nodes"], ({ head }) => /"(?:nodes|rack|scheduler)"\s*:|<(?:nodes|scheduler)>/.test(head)],
  [["config"], ({ head }) => head.includes("<sysds.")],
  [["sparkDefaults"], ({ head }) => /^spark\.[\w.]+[ \t=]/m.test(head)],
  [["run", "job", "history"], ({ head }) => /^.*workers.*seconds|^.*seconds.*workers/im.test(head) && !isDml(head)],
  [
    ["catalog"],
    ({ head }) => /^\W{0,9}machines"?\s*:|^.*(?:vcores|vcpus).*price|^.*price.*(?:vcores|vcpus)/im.test(head),
  ],
  [["matrix"], ({ given }) => /\.[ct]sv(?:\.gz)?$/i.test(given.file)],
  [["job", "files"], ({ given, head }) => isDml(head, given.file)],
];

const fieldFor = (view: ViewName, keys: readonly string[]) =>
  keys.map((key) => FORMS[view].files.find((field) => field.key === key)).filter((field) => field !== undefined);

/** The view that has fields for most of the files. The current one wins a tie. */
export function chooseView(current: ViewName, files: readonly ReadFile[]): ViewName {
  const placed = (view: ViewName) => files.filter((file) => fieldFor(view, keysOf(file)).length > 0).length;
  return (Object.keys(FORMS) as ViewName[]).reduce(
    (best, view) => (placed(view) > placed(best) ? view : best),
    current,
  );
}

const keysOf = (file: ReadFile) => KINDS.find(([, fits]) => fits(file))?.[0] ?? [];

/** Puts each file into its field of a view. A file of no known kind goes into the first field that is empty. */
export function placeFiles(
  inputs: Inputs,
  view: ViewName,
  files: readonly ReadFile[],
): { inputs: Inputs; message: string } {
  const scripts = [...files.map(({ given }) => given), ...(inputs.files.job ?? [])];
  const isSourced = ({ given }: ReadFile) =>
    scripts.some(({ text = "" }) =>
      [...text.matchAll(/source\s*\(\s*["']([^"']+)/g)].some(([, path]) => path?.split("/").at(-1) === given.file),
    );
  const taken = new Set<FileField>();
  let next = inputs;
  // Beside a plan, a script is the plan's source. It is placed after the plan, since a new job empties that field.
  const hasPlan = files.some(({ head }) => PLAN.test(head));
  const isSource = (file: ReadFile) => hasPlan && keysOf(file)[0] === "job";
  const places = [...files.filter((file) => !isSource(file)), ...files.filter(isSource)].map((file) => {
    const keys = isSourced(file) ? ["files"] : isSource(file) ? ["script", "files"] : keysOf(file);
    const choices =
      keys.length > 0
        ? fieldFor(view, keys)
        : FORMS[view].files.filter((field) => !field.isMany && !field.isRare && !next.files[slotOf(field)]?.length);
    const field = choices.find((each) => each.isMany || !taken.has(each));
    if (!field) return `${file.given.file} fits no field here, so drop it on the one that you mean`;
    taken.add(field);
    next = withFiles(next, slotOf(field), withAdded(next.files[slotOf(field)] ?? [], [file.given], field.isMany));
    return `${file.given.file} went into ${field.label}`;
  });
  return { inputs: next, message: places.join("; ") };
}
