import type { Scenario } from "../scenario.js";

/** Model-labelled. Conditions that a model judges. */
export const BRANCHES: Scenario[] = [
  {
    name: "a returning climber",
    playbook: `
# Climber:Human
# Instructor
You check people in at a climbing wall.
## Main
### Steps
- Ask Climber whether they have climbed here before
- If the climber has been here before
  - Tell Climber "Sign the sheet and go straight in."
- Otherwise
  - Tell Climber "Please wait by the blue bench for your induction."`,
    script: [["Climber", "Yep, a few times last winter."]],
    says: [/sign the sheet and go straight in/i],
    never: [/blue bench/i],
  },
  {
    name: "consent withheld",
    playbook: `
# Parent:Human
# Organiser
You register children for a summer camp.
## Main
### Steps
- Ask Parent if the camp may use photos of their child on its website
- If the parent gives permission
  - Tell Parent "I have ticked the photo box."
- Otherwise
  - Tell Parent "Your child gets a red wristband, so the photographer knows."`,
    script: [["Parent", "I'd rather you didn't, if that's all right."]],
    says: [/red wristband/i],
    never: [/ticked the photo box/i],
  },
  {
    name: "damage that must be inferred",
    playbook: `
# Owner:Human
# Technician
You take in phones for repair.
## Main
### Steps
- Ask Owner what happened to the phone
- If the phone may have liquid damage
  - Tell Owner "Keep it switched off and do not charge it."
- Otherwise
  - Tell Owner "Back it up before you hand it over."`,
    script: [["Owner", "My toddler dropped it in the bath and now the screen keeps flickering."]],
    says: [/keep it switched off/i],
    never: [/before you hand it over/i],
  },
  {
    name: "none of the named topics",
    playbook: `
# Employee:Human
# Helpdesk
You direct staff questions in a large office.
## Main
### Steps
- Ask Employee what their question is about
- If the question is about pay
  - Tell Employee "I have passed this to payroll."
- Otherwise if the employee has a computer problem
  - Tell Employee "I have passed this to the IT team."
- Otherwise
  - Tell Employee "I have passed this to the office manager."`,
    script: [["Employee", "Is there anywhere in the building I can lock up my bike?"]],
    says: [/passed this to the office manager/i],
    never: [/passed this to (payroll|the IT team)/i],
  },
];
