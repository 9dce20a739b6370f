const { readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");

/** The licences of the libraries in some bundles, given the paths of the bundles' inputs. */
exports.noticesFor = (inputs) => {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8").trim())];
  });
  return notices
    .map((parts) => `${parts.join("\n\n")}\n\n${"-".repeat(80)}\n\n`)
    .sort()
    .join("");
};
