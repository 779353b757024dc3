// Starts the official reference server, on a free loopback port instead of on every interface.
import { Server } from "node:http";

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => console.log(`port ${this.address().port}`));
};
await import(`@modelcontextprotocol/server-everything/dist/transports/${process.argv[2]}.js`);
