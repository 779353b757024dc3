export { parse } from "playbook-rooms";
