export { type Python, type PythonOptions, python } from "./python.js";
