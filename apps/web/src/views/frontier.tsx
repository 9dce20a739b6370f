import { formatDollars, formatSeconds, formatTimeAndCost, rangeLine, submitCommand } from "@plancast/report";
import type { OptimizeReport } from "@plancast/sdk";
import { useContext, useState } from "preact/hooks";
import { DownloadButton, Scroller, Section } from "../parts/blocks.js";
import { Editing } from "../parts/editing.js";
import { type Choice, FrontierChart, idOf } from "./frontier-chart.js";

type Launch = NonNullable<OptimizeReport["launch"]>;

const clusterFileOf = ({ cluster }: Choice) => `${JSON.stringify(cluster, undefined, 2)}\n`;

export function Frontier({ report }: { report: OptimizeReport }) {
  const { best, frontier } = report;
  const isBest = (choice: Choice) => best !== null && idOf(choice) === idOf(best);
  const choices = best && !frontier.some(isBest) ? [{ ...best, launch: report.launch }, ...frontier] : frontier;
  const [pickedId, setPickedId] = useState<string>();
  const picked = choices.find((choice) => idOf(choice) === pickedId) ?? choices.find(isBest) ?? choices[0];
  if (!picked) return null;
  return (
    <Section
      title="The frontier"
      note="Nothing allowed is both faster and cheaper than these. Click a point for its configuration."
    >
      <FrontierChart report={report} choices={choices} picked={picked} onPick={(choice) => setPickedId(idOf(choice))} />
      <div class="pair">
        <div>
          <label class="field">
            <span>Cluster, the fastest first</span>
            <select value={idOf(picked)} onChange={({ currentTarget }) => setPickedId(currentTarget.value)}>
              {choices.map((choice) => (
                <option key={idOf(choice)} value={idOf(choice)}>
                  {choice.label}: {formatTimeAndCost(choice)}
                  {isBest(choice) && " (best)"}
                </option>
              ))}
            </select>
          </label>
          <div aria-live="polite">
            <h3>{picked.label}</h3>
            <p>
              Takes {formatSeconds(picked.seconds)} and costs {formatDollars(picked.dollars)}, on {picked.cores} cores.
            </p>
            <p class="note">{rangeLine(picked.range)}</p>
          </div>
          <div class="buttons">
            <OpenInEstimate choice={picked} />
            <DownloadButton name="cluster.json" label="this cluster file" text={() => clusterFileOf(picked)} />
          </div>
        </div>
        <Scroller label="Its cluster file">
          <pre>{clusterFileOf(picked)}</pre>
        </Scroller>
      </div>
      {picked.launch && (
        <details>
          <summary>Its launch files</summary>
          <LaunchFiles launch={picked.launch} />
        </details>
      )}
    </Section>
  );
}

export function OpenInEstimate({ choice }: { choice: Choice }) {
  const editing = useContext(Editing);
  if (!editing) return null;
  // A search plans a SystemDS job anew for each cluster. Only such a job has a mode.
  const values = { replan: choice.launch?.mode ? "true" : "", exec: "" };
  const files = { cluster: [{ file: "cluster.json", text: clusterFileOf(choice) }] };
  return (
    <button
      type="button"
      onClick={() => editing.openIn("estimate", { files, values }, `The cluster is now ${choice.label}`)}
    >
      Open in Estimate
    </button>
  );
}

export function LaunchFiles({ launch }: { launch: Launch }) {
  return (
    <>
      <pre>{submitCommand(launch).join("\n")}</pre>
      <div class="buttons">
        {Object.entries(launch.files).map(([name, text]) => (
          <DownloadButton key={name} name={name} text={() => text} />
        ))}
      </div>
    </>
  );
}
