import { formatVector } from "@plancast/resources";
import { type Job, JobQueue, types } from "./job-queue.js";

const server = { "memory-mb": "256Gi", vcores: 32, gpu: 4 };
const queue = new JobQueue([server, server], { vision: 2, speech: 1, etl: 1 });
for (let number = 1; number <= 4; number++) {
  queue.submit("vision", `train-${number}`, { "memory-mb": "32Gi", vcores: 4, gpu: 2 });
  queue.submit("speech", `tune-${number}`, { "memory-mb": "16Gi", vcores: 2, gpu: 1 });
  queue.submit("etl", `load-${number}`, { "memory-mb": "96Gi", vcores: 8 });
}

const running: Job[] = [];
for (;;) {
  for (let job = queue.startNext(); job; job = queue.startNext()) {
    console.log(`${job.team} starts ${job.name} on ${formatVector(types, job.size)}`);
    running.push(job);
  }
  const oldest = running.shift();
  if (!oldest) break;
  console.log(`${oldest.team} finishes ${oldest.name}`);
  queue.finish(oldest);
}
