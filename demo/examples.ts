import productPlanning from "../templates/product-planning.pb?raw";
import refundApproval from "./examples/refund-approval.pb?raw";
import supportEscalation from "./examples/support-escalation.pb?raw";
import teamMeeting from "./examples/team-meeting.pb?raw";

export interface Example {
  /** Names the example in the page's address, and begins the id of each of its sessions. */
  id: string;
  title: string;
  summary: string;
  source: string;
}

export const EXAMPLES: [Example, ...Example[]] = [
  {
    id: "team-meeting",
    title: "Team meeting",
    summary: "An AI chairs, and two people answer.",
    source: teamMeeting,
  },
  {
    id: "support-escalation",
    title: "Support escalation",
    summary: "A chat calls in an expert by SMS.",
    source: supportEscalation,
  },
  {
    id: "planning-team",
    title: "Planning team",
    summary: "Five agents work towards a goal.",
    source: productPlanning,
  },
  {
    id: "refund-approval",
    title: "Delegation with approval",
    summary: "A refund waits for the owner. No model.",
    source: refundApproval,
  },
];

export const exampleOf = (id: string): Example | undefined => EXAMPLES.find((example) => id.startsWith(example.id));
