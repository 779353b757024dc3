import type { AddressInfo } from "node:net";
import { createProxy } from "./proxy.js";

const { UPSTREAM, API_KEY, ORIGIN, MODELS, PORT = "8788" } = process.env;
if (!UPSTREAM || !API_KEY || !ORIGIN || !MODELS) {
  console.error("Set UPSTREAM, API_KEY, ORIGIN and MODELS. See examples/proxy/README.md.");
  process.exit(2);
}

const models = MODELS.split(",").map((model) => model.trim());
const proxy = createProxy({ upstream: UPSTREAM, apiKey: API_KEY.trim(), origin: new URL(ORIGIN).origin, models });
proxy.listen(Number(PORT), "127.0.0.1", () => {
  console.log(`The proxy listens on http://127.0.0.1:${(proxy.address() as AddressInfo).port}/v1`);
});
