export type { ServerOptions } from "./options.js";
export { type RunningServer, startServer } from "./server.js";
