import type { Hours } from "../core/program.js";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const WEEK = 7 * DAY;
/** Clocks change only on a quarter of an hour. */
const QUARTER = 15 * MINUTE;
/** The epoch fell on a Thursday. */
const EPOCH_DAY = 4;

/** The first moment from `time` on that lies within the hours. */
export function nextOpening({ timeZone, open }: Hours, time: number): number {
  const zone = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (moment: number): number => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+−-])(\d\d):(\d\d)/.exec(zone.format(moment)) ?? [];
    return (sign === "+" ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
  };
  for (let moment = time; ; moment += QUARTER - (moment % QUARTER)) {
    const offset = offsetAt(moment);
    const waits = open.map(({ day, from, to }) => {
      const opening = (day - EPOCH_DAY) * DAY + from * MINUTE;
      const since = (((moment + offset - opening) % WEEK) + WEEK) % WEEK;
      return since < (to - from) * MINUTE ? 0 : WEEK - since;
    });
    const opening = moment + Math.min(...waits);
    // A wait on the wall clock is right only if the clocks do not change during it. If they do, go past the change.
    if (offsetAt(opening) === offset) return opening;
  }
}
