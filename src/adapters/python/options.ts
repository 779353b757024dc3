export interface PythonOptions {
  /** The folder with Pyodide's files. Default: `/pyodide/` in a page, the installed `pyodide` package in Node. */
  indexURL?: string;
  /** Loaded before any code runs: names of packages that lie in `indexURL`, or addresses of wheels. */
  packages?: string[];
  /** How long a function may run between two calls that it awaits. Default: 30 seconds. */
  timeoutMs?: number;
  /** Gives Python the worker's globals as the module `js`, and with them the network. Default: false. */
  js?: boolean;
}
