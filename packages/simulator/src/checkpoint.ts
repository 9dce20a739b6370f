// Saves the objects of a run, so that several runs can continue from one moment. They are restored in place, so that
// the closures among them stay valid. A `#private` field would be missed, so the classes of a run use `private`.

const MOST_ARGUMENTS = 10_000;

/** Saves every object that `root` leads to, except through `constants`. Returns the function that restores them all. */
export function takeCheckpoint(root: object, constants: Iterable<object>): () => void {
  const seen = new Set<unknown>([...constants, root]);
  const unvisited = [root];
  const restorers: (() => void)[] = [];
  const visit = (value: unknown) => {
    if (typeof value !== "object" || value === null || seen.has(value)) return;
    seen.add(value);
    if (!Object.isFrozen(value)) unvisited.push(value);
  };
  for (let next = unvisited.pop(); next; next = unvisited.pop()) restorers.push(save(next, visit));
  return () => {
    for (const restore of restorers) restore();
  };
}

function save(target: object, visit: (value: unknown) => void): () => void {
  if (Array.isArray(target)) return saveArray(target, visit);
  if (target instanceof Int32Array) {
    const words = target.slice();
    return () => target.set(words);
  }
  if (target instanceof Set) {
    const members = [...target];
    members.forEach(visit);
    return () => {
      if (target.size > 0) target.clear();
      for (const member of members) target.add(member);
    };
  }
  if (target instanceof Map) {
    const entries = [...target];
    entries.flat().forEach(visit);
    return () => {
      if (target.size > 0) target.clear();
      for (const [key, value] of entries) target.set(key, value);
    };
  }
  const live = target as Record<string, unknown>;
  const fields = { ...live };
  Object.values(fields).forEach(visit);
  return () => {
    for (const key in live) if (live[key] !== fields[key]) live[key] = fields[key];
  };
}

function saveArray(target: unknown[], visit: (value: unknown) => void): () => void {
  const items = target.slice();
  items.forEach(visit);
  // Indexing that sees every kind of array would make V8 box the numbers of vectors, and slow down the run.
  return () => {
    if (target.length === items.length && items.every((item, index) => Object.is(item, target.at(index)))) return;
    target.splice(0, target.length, ...items.slice(0, MOST_ARGUMENTS));
    for (let at = MOST_ARGUMENTS; at < items.length; at += MOST_ARGUMENTS)
      target.splice(at, 0, ...items.slice(at, at + MOST_ARGUMENTS));
  };
}
