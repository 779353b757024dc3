/** A worker, in a page or in Node. It is made from text, so no bundler has to know of it. */
import source from "./worker.js?raw";

export type Answer = { reply: string; failure?: undefined } | { failure: string };

export interface Thread {
  /** One at a time. */
  ask(message: unknown): Promise<Answer>;
  /** A pending `ask` gets `why` as its failure. */
  end(why: string): void;
}

export interface Place {
  indexURL: string;
  moduleURL: string;
}

/** Undefined in a page. */
function nodeProcess(): typeof globalThis.process | undefined {
  return typeof globalThis.process?.getBuiltinModule === "function" ? globalThis.process : undefined;
}

export function locatePyodide(given: string | undefined): Place {
  const node = nodeProcess();
  const folder = given?.replace(/\/?$/, "/");
  if (!node) {
    const indexURL = new URL(folder ?? "/pyodide/", globalThis.document?.baseURI ?? location.href).href;
    return { indexURL, moduleURL: `${indexURL}pyodide.mjs` };
  }
  const { dirname, resolve } = node.getBuiltinModule("node:path");
  const installed = (): string =>
    node
      .getBuiltinModule("node:module")
      .createRequire(import.meta.url)
      .resolve("pyodide");
  const indexURL = `${folder === undefined ? dirname(installed()) : resolve(folder)}/`;
  return { indexURL, moduleURL: node.getBuiltinModule("node:url").pathToFileURL(`${indexURL}pyodide.mjs`).href };
}

export function startThread(): Thread {
  let settle: ((answer: Answer) => void) | undefined;
  const worker = (nodeProcess() ? nodeWorker : webWorker)((answer) => settle?.(answer));
  return {
    ask: (message) =>
      new Promise((resolve) => {
        settle = resolve;
        worker.post(message);
      }),
    end(failure: string): void {
      worker.terminate();
      settle?.({ failure });
    },
  };
}

interface RawWorker {
  post(message: unknown): void;
  terminate(): void;
}

function webWorker(receive: (answer: Answer) => void): RawWorker {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }): void => receive(data);
  worker.onerror = ({ message }): void =>
    receive({ failure: message ?? "Its worker was refused. The page's policy must allow `worker-src blob:`." });
  return {
    post: (message) => worker.postMessage(message),
    terminate(): void {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/** It keeps the process alive only while it has work. */
function nodeWorker(receive: (answer: Answer) => void): RawWorker {
  const { Worker } = globalThis.process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(source, { eval: true, execArgv: [] });
  worker.on("message", (answer: Answer) => {
    worker.unref();
    receive(answer);
  });
  worker.on("error", (error: Error) => receive({ failure: error.message }));
  return {
    post(message): void {
      worker.ref();
      worker.postMessage(message);
    },
    terminate: () => void worker.terminate(),
  };
}
