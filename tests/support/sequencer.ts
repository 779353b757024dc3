import { BaseSequencer, type TestSpecification } from "vitest/node";

/** It takes minutes. Begun late, it would run on alone while the other workers stand idle. */
const LONGEST = "tests/local/real-model.test.ts";

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (moduleId.endsWith(LONGEST) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
