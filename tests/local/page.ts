import { localModel } from "playbook-rooms/local";

Object.assign(window, {
  localModel,
  say: (model, content, maxTokens = 3, options = {}) =>
    model.chat({ messages: [{ role: "user", content }], maxTokens }, options),
  failure: (promise) =>
    promise.then(
      () => "no failure",
      ({ name, code, message, retryable }) => ({ name, code, message, retryable }),
    ),
  async cachedFiles() {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("playbook-rooms-models");
    return (await Array.fromAsync(folder.keys())).length;
  },
});
