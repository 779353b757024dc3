export { type ManualClock, manualClock } from "./manual-clock.js";
export { type ScriptedCall, type ScriptedModel, type ScriptedReply, scriptedModel } from "./scripted-model.js";
export { answerAs } from "./scripted-people.js";
