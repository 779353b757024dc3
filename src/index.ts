export type { Room, RoomOptions, Seat } from "./core/api.js";
export { ModelError, RoomError } from "./core/errors.js";
export type { Json } from "./core/json.js";
export type { Clock } from "./core/ports/clock.js";
export type { ChatReply, ChatRequest, Model } from "./core/ports/model.js";
export type { SessionInfo, Store, StoredEvent } from "./core/ports/store.js";
export type { Agent, Playbook, Program, Step } from "./core/program.js";
export type { Message, RoomState } from "./core/view.js";
