export { localModel } from "playbook-rooms/local";
