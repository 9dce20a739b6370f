import type { ServerResponse } from "node:http";
import type { QuestionName } from "@plancast/sdk";
import type { FastifyInstance } from "fastify";
import { BYTES_PER_MIB, type Settings } from "./options.js";
import type { Pool } from "./pool/pool.js";
import { notJson, Problem, tooLarge } from "./problem.js";

export function addQuestionRoutes(
  app: FastifyInstance,
  questions: readonly QuestionName[],
  pool: Pool,
  { workers, maxWaiting, bodyLimitMiB }: Settings,
): void {
  // A page of another site may post any other type without asking first. JSON is parsed by a worker, under its limits.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (_, body, done) => done(null, body));

  // A request counts from before its body is read, which bounds the memory that bodies take.
  let admitted = 0;
  for (const question of questions) {
    app.post<{ Body: Buffer | undefined }>(`/v1/${question}`, {
      async onRequest({ headers }, reply) {
        if (Number(headers["content-length"]) > bodyLimitMiB * BYTES_PER_MIB) throw tooLarge(bodyLimitMiB);
        if (admitted >= workers + maxWaiting)
          throw Problem.of(429, "queue-full", "every worker is busy, and the queue is full", "try again shortly");
        admitted++;
        whenOver(reply.raw, () => admitted--);
      },
      async handler({ body }, reply) {
        if (body === undefined) throw notJson();
        const departure = new AbortController();
        whenOver(reply.raw, () => departure.abort());
        const json = await pool.run({ question, body }, departure.signal);
        return reply.type("application/json; charset=utf-8").send(json);
      },
    });
  }
}

/** Calls back once, when the reply is sent or its client has left. A pipelined reply learns that only from the socket. */
function whenOver(response: ServerResponse, callback: () => void): void {
  const { socket } = response.req;
  const end = () => {
    response.off("close", end);
    socket.off("close", end);
    callback();
  };
  if (socket.destroyed) callback();
  else for (const emitter of [response, socket]) emitter.once("close", end);
}
