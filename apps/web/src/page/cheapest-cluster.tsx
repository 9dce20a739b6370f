import { changesOverview, optimizeHeadline } from "@plancast/report";
import { useMemo } from "preact/hooks";
import { OverviewList, Section } from "../parts/blocks.js";
import { Sentence } from "../parts/editing.js";
import { FindingList } from "../parts/findings.js";
import { OpenInEstimate } from "../views/frontier.js";
import type { Inputs } from "./inputs.js";
import { requestOf } from "./request.js";
import { useReply } from "./use-reply.js";

/** The cheapest cluster for the job of an estimate, from a second question with the same fields. */
export function CheapestCluster({ inputs, token }: { inputs: Inputs; token: string }) {
  const request = useMemo(() => {
    const { exec, replan, top, ...shared } = requestOf("estimate", inputs);
    return { ...shared, objective: "dollars", bestOnly: true };
  }, [inputs]);
  const { answer, refusal, isBusy } = useReply({
    view: "optimize",
    wordedFor: "estimate",
    request,
    generation: inputs.generation,
    token,
  });
  const report = answer?.view === "optimize" && !isBusy && !refusal ? answer.report : undefined;
  return (
    <Section title="The cheapest cluster">
      {isBusy && <p class="note">Searching the catalog…</p>}
      {refusal && !isBusy && <FindingList findings={refusal.diagnostics} />}
      {report && (
        <>
          <p>
            <Sentence text={optimizeHeadline(report)[0] ?? ""} />
          </p>
          <OverviewList rows={changesOverview(report)} />
          <div class="buttons">
            {report.best && <OpenInEstimate choice={report.best} />}
            <a href="#optimize">See faster clusters and launch files in Optimize</a>
          </div>
        </>
      )}
    </Section>
  );
}
