const { workerData } = require("node:worker_threads");
const { loadBundle } = require("./bundle.cjs");

loadBundle(workerData.setup.question === "reblock" ? "thread-matrix-helper" : "thread-helper").run();
