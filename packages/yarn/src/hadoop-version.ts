import { InputError } from "@plancast/diagnostics";
import { HADOOP_VERSIONS, type HadoopVersion } from "@plancast/scheduler";
import { quoted } from "./configuration/property.js";

/**
 * The release to follow for a version as people write it, such as `3.3` or `3.3.6-amzn-1`. Throws an `InputError` for
 * a release line that Plancast does not follow.
 */
export function parseHadoopVersion(text: string | undefined): HadoopVersion | undefined {
  if (text === undefined) return undefined;
  const line = /^\s*(?:hadoop[- ]?)?v?(\d+\.\d+)(?:[.-]\S*)?\s*$/i.exec(text)?.[1];
  const version = HADOOP_VERSIONS.find((each) => each.startsWith(`${line}.`));
  if (version) return version;
  throw new InputError({
    code: "unknown-hadoop-version",
    message: `Plancast does not follow Hadoop ${quoted(text)}`,
    fix: "give 3.3 or 3.4; the command hadoop version prints a cluster's release",
    option: "hadoop",
  });
}
