// Writes the packages to tarballs/, to be installed without a registry.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "../repository.js";
import { packInto } from "./tarballs.js";

const folder = join(REPOSITORY_ROOT, "tarballs");
rmSync(folder, { recursive: true, force: true });
packInto(folder);
console.log(`Packed ${readdirSync(folder).length} packages into ${folder}`);
