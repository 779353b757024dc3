/** Prints the examples as train.py reads them: those of the files in examples/ that are named, or else all. */
import { readExamples } from "./examples.js";

const files = process.argv.slice(2);
console.log(JSON.stringify(readExamples(files.length > 0 ? files : undefined)));
