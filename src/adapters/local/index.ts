export { DEFAULT_MODEL } from "./default-model.js";
export { type LocalModel, localModel } from "./local-model.js";
export type { LoadProgress, LocalModelOptions } from "./options.js";
