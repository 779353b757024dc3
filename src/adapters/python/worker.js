// Runs inside the worker, in a page or in Node. The first message sets Pyodide up, and each later one is a request.
const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;
let handle;

async function setUp({ moduleURL, indexURL, packages, js, runtime }) {
  const { loadPyodide } = await import(moduleURL);
  const loading = loadPyodide({
    indexURL,
    // Without this, Pyodide looks on a CDN for a package that is not beside it.
    packageBaseUrl: indexURL,
    // The order of a set must be the same when a function is brought back.
    env: { PYTHONHASHSEED: "0" },
    ...(!js && { jsglobals: {} }),
  });
  const pyodide = await Promise.race([loading, wasmFailure()]);
  const problems = [];
  await pyodide.loadPackage(packages, { messageCallback() {}, errorCallback: (text) => problems.push(text) });
  if (problems.length > 0) throw new Error(problems.join(" "));
  const globals = pyodide.toPy({});
  pyodide.runPython(runtime, { globals });
  handle = globals.get("handle");
  return "{}";
}

/** Pyodide only warns when its WebAssembly is missing or refused, and then never settles. */
function wasmFailure() {
  const { warn } = console;
  return new Promise((_, reject) => {
    console.warn = (...parts) => {
      warn(...parts);
      if (String(parts[0]).startsWith("wasm instantiation failed")) {
        reject(new Error("pyodide.asm.wasm is missing, is not served as application/wasm, or was refused."));
      }
    };
  });
}

port.addEventListener("message", async ({ data }) => {
  try {
    port.postMessage({ reply: await (handle ? handle(data) : setUp(data)) });
  } catch (error) {
    port.postMessage({ failure: String(error?.message ?? error) });
  }
});
