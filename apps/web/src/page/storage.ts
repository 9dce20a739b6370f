// Keeps the inputs in the browser, so that a reload or Back loses nothing.
import { clear, createStore, entries, setMany } from "idb-keyval";
import { type GivenFile, type Inputs, NO_INPUTS } from "./inputs.js";

const VALUES_KEY = "plancast.values";
const THEME_KEY = "plancast.theme";
const TOKEN_KEY = "plancast.token";

/** Files go to IndexedDB, since they outgrow `localStorage`. Values stay there, where a write cannot be cut short. */
const fileStore = createStore("plancast", "files");

/** A browser may refuse all storage to a page. The page then works without it. */
function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

const loadValues = (): Inputs["values"] => Object(attempt(() => JSON.parse(localStorage.getItem(VALUES_KEY) ?? "{}")));

const changedSlots = (before: Readonly<Record<string, unknown>>, after: Readonly<Record<string, unknown>>) =>
  Object.keys({ ...before, ...after }).filter((slot) => before[slot] !== after[slot]);

export async function loadInputs(): Promise<Inputs> {
  const files = await (attempt(() => entries<string, GivenFile[]>(fileStore)) ?? Promise.resolve([])).catch(() => []);
  return { ...NO_INPUTS, files: Object.fromEntries(files), values: loadValues() };
}

/** Stores only what has changed, since another tab may have stored the rest. Rejects if the browser refuses, or has no room. */
export async function saveInputs(before: Inputs, after: Inputs): Promise<void> {
  const values = changedSlots(before.values, after.values).map((slot) => [slot, after.values[slot]]);
  if (values.length > 0)
    localStorage.setItem(VALUES_KEY, JSON.stringify({ ...loadValues(), ...Object.fromEntries(values) }));
  const changed = changedSlots(before.files, after.files);
  if (changed.length > 0)
    await setMany(
      changed.map((slot) => [slot, after.files[slot] ?? []]),
      fileStore,
    );
}

export const loadTheme = () => attempt(() => localStorage.getItem(THEME_KEY)) ?? undefined;
export const saveTheme = (theme: string) => attempt(() => localStorage.setItem(THEME_KEY, theme));

/** The token lasts only as long as its tab. */
export const loadToken = () => attempt(() => sessionStorage.getItem(TOKEN_KEY)) ?? "";
export const saveToken = (token: string) => attempt(() => sessionStorage.setItem(TOKEN_KEY, token));

export async function forgetAll(): Promise<void> {
  for (const key of [VALUES_KEY, THEME_KEY]) localStorage.removeItem(key);
  sessionStorage.removeItem(TOKEN_KEY);
  await clear(fileStore);
}
