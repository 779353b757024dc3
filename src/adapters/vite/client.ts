/** For `/// <reference types="playbook-rooms/vite/client" />`: the type of an imported playbook. */
declare module "*.pb" {
  const program: import("playbook-rooms").Program;
  export default program;
}
