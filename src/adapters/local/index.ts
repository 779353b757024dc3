export { DEFAULT_MODEL } from "./default-model.js";
export type { LoadProgress } from "./engine.js";
export { type LocalModel, type LocalModelOptions, localModel } from "./local-model.js";
