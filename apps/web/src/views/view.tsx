import type { Answer, ViewName } from "../answer.js";
import { CompareView } from "./compare.js";
import { EstimateView } from "./estimate.js";
import { ForecastView } from "./forecast.js";
import { OptimizeView } from "./optimize.js";
import { QueuesView } from "./queues.js";
import { ReblockView } from "./reblock.js";
import { SimulateView } from "./simulate.js";
import { TuneView } from "./tune.js";

export const TITLES: Readonly<Record<ViewName, string>> = {
  estimate: "Estimate",
  optimize: "Optimize",
  compare: "Compare",
  queues: "Queues",
  simulate: "Simulate",
  tune: "Tune",
  forecast: "Forecast",
  reblock: "Reblock",
};

export function View({ answer }: { answer: Answer }) {
  switch (answer.view) {
    case "estimate":
      return <EstimateView report={answer.report} script={answer.script} />;
    case "optimize":
      return <OptimizeView report={answer.report} />;
    case "queues":
      return <QueuesView report={answer.report} />;
    case "simulate":
      return <SimulateView report={answer.report} />;
    case "forecast":
      return <ForecastView report={answer.report} />;
    case "tune":
      return <TuneView report={answer.report} />;
    case "compare":
      return <CompareView report={answer.report} />;
    case "reblock":
      return <ReblockView report={answer.report} />;
  }
}
