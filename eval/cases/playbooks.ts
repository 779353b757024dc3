import { fileURLToPath } from "node:url";

export interface PlaybookCase {
  name: string;
  file: string;
  /** By person, in the order they are asked. All must be used. */
  replies: Record<string, string[]>;
  /** What the agents' words, taken together, must match. */
  says: RegExp[];
}

const playbook = (name: string): string => fileURLToPath(new URL(`../playbooks/${name}.pb`, import.meta.url));

/** Model-labelled. The first one warms the model up. */
export const PLAYBOOKS: PlaybookCase[] = [
  {
    name: "bike shop, delivered",
    file: playbook("bike-shop"),
    replies: { Rider: ["It's R-204, I believe.", "Yes please, bring it over."] },
    says: [/R-204 will come to your door/, /thank/i],
  },
  {
    name: "bike shop, asked twice and collected",
    file: playbook("bike-shop"),
    replies: { Rider: ["Hang on, let me look.", "Found it: 5512", "No, I'll pick it up myself."] },
    says: [/5512 will wait at the counter/],
  },
  {
    name: "garden meeting",
    file: playbook("garden-meeting"),
    replies: {
      Gardener: ["I want to plant tomatoes and beans in April.", "The seeds cost 40 euros in total."],
      Treasurer: ["How much will the seeds cost?", "Yes, approved."],
    },
    says: [/How much will the seeds cost/, /tomato/i],
  },
];
