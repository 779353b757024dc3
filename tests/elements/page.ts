// What the browser tests load: the embed, and the staged room.
import * as embed from "../../src/web-components/embed.js";
import { stagedRoom } from "./staged-room.js";

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

Object.assign(window, {
  embed,
  stagedRoom,
  /** Resolves when what has happened so far is on the screen. */
  painted: () => nextFrame().then(nextFrame),
});
