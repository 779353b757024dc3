import { messageOf } from "../src/core/errors.js";
import { serveDemo } from "./demo-server.js";
import { defaultModelFile } from "./model/index.js";
import { openBrowser } from "./open-browser.js";

const DEFAULT_PORT = 5173;

const model = await defaultModelFile().catch((error: unknown) => {
  console.warn(
    `No model could be fetched (${messageOf(error)}). The studio still runs, best with an endpoint of yours.`,
  );
  return undefined;
});
const { url } = await serveDemo(model, Number(process.env.PORT ?? DEFAULT_PORT));
console.log(`\nThe studio is at ${url}${model ? `, with ${model.name} in the page` : ""}. Ctrl+C stops it.`);
await openBrowser(url).catch((error: unknown) => console.warn(messageOf(error)));
