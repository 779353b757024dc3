export { type HostOptions, hostRoom } from "./host/host-room.js";
export { hostRooms, type RoomWorker, type WorkerOptions } from "./host/worker.js";
export { hostPermissions, type Permissions, seatPermissions } from "./permissions.js";
export { type JoinRoomOptions, joinRoom, type RemoteRoom } from "./seat/join-room.js";
export { type NatsStoreOptions, natsStore } from "./store/nats-store.js";
