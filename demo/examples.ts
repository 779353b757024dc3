import lunchOrder from "./examples/lunch-order.pb?raw";
import supportEscalation from "./examples/support-escalation.pb?raw";
import teamMeeting from "./examples/team-meeting.pb?raw";

export interface Example {
  /** Names the example in the page's address, and its session in the store. */
  id: string;
  title: string;
  summary: string;
  source: string;
}

export const EXAMPLES: [Example, ...Example[]] = [
  {
    id: "team-meeting",
    title: "Team meeting",
    summary: "An AI chairs, and two people answer from their own seats.",
    source: teamMeeting,
  },
  {
    id: "support-escalation",
    title: "Support escalation",
    summary: "A private chat becomes a meeting when it needs an expert.",
    source: supportEscalation,
  },
  {
    id: "lunch-order",
    title: "Lunch order",
    summary: "Exact words, choices and a loop run without a model.",
    source: lunchOrder,
  },
];
