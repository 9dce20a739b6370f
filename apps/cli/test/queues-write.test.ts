import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { repositoryPath } from "../../../vitest.helpers.js";
import { folderWith, plancast } from "./run.js";

const NODES = "--nodes examples/yarn/nodes.json";
const textOf = (capacity) =>
  `\uFEFF# Z\u00fcrich\r\n${["queues=a,b", `a.capacity=${capacity}`, `b.capacity=${100 - capacity}`]
    .map((line) => `yarn.scheduler.capacity.root.${line}\r\n`)
    .join("")}fs.s3a.secret.key=swordfish\r\n`;

test.each(["utf8", "utf16le"])(
  "--write keeps a file's bytes in %s, its secrets too, and changes only the edits",
  (encoding) => {
    const folder = folderWith({ old: Buffer.from(textOf(70), encoding) });
    const { status, stdout } = plancast(
      `queues ${folder}/old ${NODES} --add root.a=60 --write ${folder}/new --write-update ${folder}/body`,
    );
    expect([status, stdout.includes("swordfish")]).toEqual([0, false]);
    expect(readFileSync(`${folder}/new`)).toEqual(Buffer.from(textOf(60), encoding));
    expect(readFileSync(`${folder}/body`, "utf8")).toContain("<entry><key>capacity</key><value>40</value></entry>");
  },
);

test("--write gives a folder for a folder, and neither a refused configuration nor over its input", () => {
  const folder = folderWith({ old: textOf(70) });
  expect(plancast(`queues examples/yarn/conf ${NODES} --write ${folder}/conf`).status).toBe(0);
  for (const name of ["yarn-site.xml", "capacity-scheduler.xml"])
    expect(readFileSync(`${folder}/conf/${name}`)).toEqual(readFileSync(repositoryPath(`examples/yarn/conf/${name}`)));
  expect(plancast(`queues ${folder}/old ${NODES} --set root.a.capacity=5 --write ${folder}/new`).status).toBe(1);
  expect(existsSync(`${folder}/new`)).toBe(false);
  expect(plancast(`queues ${folder}/old ${NODES} --write ${folder}/old --force`).stderr).toContain("one of the inputs");
});

test("--strict fails a change that stops a queue, which is otherwise only reported", () => {
  const command = `queues ${folderWith({ old: textOf(70) })}/old ${NODES} --set root.a.state=STOPPED`;
  const [plain, strict] = [plancast(command), plancast(`${command} --strict`)];
  expect([plain.status, strict.status]).toEqual([0, 1]);
  expect(plain.stdout).toContain("root.a stops, and rejects new submissions.");
  expect(strict.stdout).toContain("The strict check fails: someone loses access.");
});

test("--write keeps a private file private, and brings along what the XML includes", () => {
  const property = (key, value) =>
    `<property><name>yarn.scheduler.capacity.root.${key}</name><value>${value}</value></property>`;
  const include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="more/queues.xml"/>';
  const own = folderWith({
    "conf/capacity-scheduler.xml": `<configuration>${include}${property("a.capacity", 100)}</configuration>`,
    "conf/more/queues.xml": `<configuration>${property("queues", "a")}</configuration>`,
  });
  chmodSync(`${own}/conf/capacity-scheduler.xml`, 0o600);
  const ask = (words) => plancast(`queues ${words} --node-group 1:memory=8Gi,vcores=4`);
  expect(ask(`${own}/conf --set root.a.user-limit-factor=2 --write ${own}/new`).stdout).toContain(
    `Wrote ${own}/new/capacity-scheduler.xml`,
  );
  expect([statSync(`${own}/new/capacity-scheduler.xml`).mode & 0o077, ask(`${own}/new`).status]).toEqual([0, 0]);
});
