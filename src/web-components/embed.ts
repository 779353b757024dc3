// The script-tag build: the elements, registered, and the rest of the package for the page's own scripts.
export { DEFAULT_MODEL, localModel } from "../adapters/local/index.js";
export { openaiModel } from "../adapters/openai/index.js";
export { indexedDbStore, loadProgram, ModelError, memoryStore, openRoom, parse, RoomError } from "../index.js";
export { PbHumanInput, PbRoom } from "./register.js";
