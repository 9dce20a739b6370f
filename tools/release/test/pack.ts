import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packInto } from "../tarballs.js";

/** Packs every package into a folder outside the checkout, which also holds the projects that install them. */
export default function pack({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "plancast-consumers-"));
  packInto(join(scratch, "tarballs"));
  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true });
}
