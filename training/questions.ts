/** Prints the examples as train.py reads them. */
import { readExamples } from "./examples.js";

console.log(JSON.stringify(readExamples()));
