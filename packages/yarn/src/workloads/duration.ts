import { MAX_MS } from "./workload.js";

const UNIT_MS: Readonly<Record<string, number>> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  m: 60_000,
  min: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};

const MAX_LENGTH = 100;

export const DURATION_FORMS = "give a number with its unit, such as 500ms, 90s, 10m, 1.5h or 1h30m";

/** Milliseconds, or undefined for text that is no duration. Only 0 needs no unit. */
export function parseDuration(text: string): number | undefined {
  if (text.trim() === "0") return 0;
  if (text.length > MAX_LENGTH) return undefined;
  let ms = 0;
  const rest = text.toLowerCase().replace(/(\d+(?:\.\d+)?)\s*(ms|sec|min|[smhd])/g, (_, number, unit) => {
    ms += Number(number) * (UNIT_MS[unit] ?? 0);
    return "";
  });
  return rest.trim() === "" && /\d/.test(text) && ms <= MAX_MS ? Math.round(ms) : undefined;
}
