import { showOptions } from "@plancast/report";
import type { Diagnostic } from "@plancast/sdk";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Answer, ViewName } from "../answer.js";
import { asLabelIn } from "./labels.js";

/** While the user types, the question is sent after a pause of this length. */
const TYPING_PAUSE_MS = 300;

export interface Refusal {
  readonly status: number;
  readonly diagnostics: readonly Diagnostic[];
}

interface Asked {
  readonly view: ViewName;
  /** The view by whose labels options are named. By default `view`. */
  readonly wordedFor?: ViewName;
  /** Undefined while something is missing. */
  readonly request: object | undefined;
  readonly generation: number;
  readonly token: string;
  /** A higher number asks the same again. */
  readonly attempt?: number;
}

interface Reply {
  readonly asked?: Asked;
  /** The latest answer for these files. Beside a refusal, it answers an earlier question. */
  readonly answer?: Answer;
  /** The report of `answer` as the API gave it, before its options were worded as labels. */
  readonly json?: unknown;
  readonly refusal?: Refusal;
}

/** Asks whenever the request changes, and abandons the previous one. */
export function useReply(asked: Asked) {
  const { request, generation, token, attempt } = asked;
  const [reply, setReply] = useState<Reply>({});
  const previous = useRef(asked);
  useEffect(() => {
    const isTyped = previous.current.request !== request && previous.current.generation === generation;
    previous.current = asked;
    if (!request) return undefined;
    const question = new AbortController();
    const send = async () => {
      const outcome = await ask(asked, question.signal);
      if (question.signal.aborted) return;
      setReply(({ answer, json, asked: last }) => ({
        asked,
        ...(last?.generation === generation && { answer, json }),
        ...outcome,
      }));
    };
    const timer = setTimeout(send, isTyped ? TYPING_PAUSE_MS : 0);
    return () => {
      clearTimeout(timer);
      question.abort();
    };
  }, [request, token, attempt]);
  const { answer, json, refusal } = request && reply.asked?.generation === generation ? reply : ({} as Reply);
  return { answer, json, refusal, isBusy: request !== undefined && reply.asked?.request !== request };
}

async function ask({ view, wordedFor = view, request, token }: Asked, signal: AbortSignal): Promise<Reply> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${encodeURI(token)}` }) };
  try {
    const response = await fetch(`v1/${view}`, { method: "POST", headers, body: JSON.stringify(request), signal });
    const json = await response.json();
    const body = showOptions(json, asLabelIn(wordedFor));
    if (response.ok) return { answer: { view, report: body }, json };
    if (body.diagnostics) return { refusal: { status: response.status, diagnostics: body.diagnostics } };
  } catch {
    // The network failed, or a proxy answered in the server's place.
  }
  const fix = "check that plancast serve is still running";
  return {
    refusal: {
      status: 503,
      diagnostics: [{ code: "no-reply", severity: "error", message: "the server did not answer", fix }],
    },
  };
}
