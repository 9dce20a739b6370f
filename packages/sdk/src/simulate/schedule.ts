import type { Account, Application, Observer, Outcome } from "@plancast/simulator";
import { WAIT_REASONS } from "@plancast/simulator/internal";
import * as z from "zod";

const MAX_APPLICATIONS = 200;
/** Waits for one reason are joined across a gap of less than this part of the time shown, which is under a pixel. */
const RESOLUTION = 1 / 2000;

const amount = z.number().nonnegative();
const spanSchema = z.strictObject({ reason: z.enum(WAIT_REASONS), fromMs: amount, toMs: amount });

export const scheduleSchema = z.strictObject({
  fromMs: amount,
  toMs: amount,
  applications: z.array(
    z.strictObject({
      id: z.string(),
      queue: z.string(),
      user: z.string(),
      isSubject: z.boolean().describe("It is the job that the forecast is about"),
      submittedMs: amount,
      finishedMs: amount.nullable().describe("Null if it has not finished by `toMs`"),
      waits: z.array(spanSchema).describe("When a request of it was unmet. Gaps under 1/2000 of the time are closed"),
    }),
  ),
  omitted: amount.describe(`Of more than ${MAX_APPLICATIONS} applications, those that wait least are left out`),
});

type Span = z.infer<typeof spanSchema>;

/** Watches a run, and keeps when each application waited, in a form small enough to draw. */
export class ScheduleRecorder {
  readonly #spans = new Map<Application, Span[]>();

  readonly waited: NonNullable<Observer["waited"]> = (application, { reason }, sinceMs, ms) => {
    const spans = this.#spans.get(application) ?? [];
    this.#spans.set(application, spans);
    extend(spans, { reason, fromMs: sinceMs, toMs: sinceMs + ms }, 0);
  };

  /** With a subject, only the time of that application and those that ran beside it. */
  finish({ accounts, startMs, endMs }: Outcome, subject?: Account): z.infer<typeof scheduleSchema> {
    const fromMs = subject?.application.submittedMs ?? startMs;
    const toMs = Math.max(fromMs, subject?.finishedMs ?? endMs);
    const present = accounts.filter(
      ({ state, application, finishedMs = toMs }) =>
        state !== "rejected" && application.submittedMs <= toMs && finishedMs >= fromMs,
    );
    const weightOf = (account: Account) =>
      account === subject ? Number.MAX_VALUE : account.waits.reduce((sum, { ms }) => sum + ms, 0);
    const shown = new Set(present.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, MAX_APPLICATIONS));
    const applications = present
      .filter((account) => shown.has(account))
      .map((account) => {
        const { application, queue = "", finishedMs = null } = account;
        const waits: Span[] = [];
        for (const span of this.#spans.get(application) ?? [])
          if (span.toMs > fromMs) extend(waits, span, RESOLUTION * (toMs - fromMs));
        const { id, user, submittedMs } = application;
        return { id, queue, user, isSubject: account === subject, submittedMs, finishedMs, waits };
      });
    return { fromMs, toMs, applications, omitted: present.length - shown.size };
  }
}

/** Looks past the spans of other reasons, so that two reasons that alternate quickly make two spans, not thousands. */
function extend(spans: Span[], span: Span, gapMs: number): void {
  for (let index = spans.length - 1; index >= Math.max(0, spans.length - WAIT_REASONS.length); index--) {
    const earlier = spans[index] as Span;
    if (earlier.reason !== span.reason || span.fromMs - earlier.toMs > gapMs) continue;
    earlier.toMs = span.toMs;
    return;
  }
  spans.push({ ...span });
}
