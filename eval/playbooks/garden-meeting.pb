# Treasurer:Human
metadata:
  name: Ines Duarte

# Gardener:Human
metadata:
  name: Kofi Mensah

# Chair
Runs the meetings of a community garden.

## PlanTheSeason
meeting: true
required_attendees: [Treasurer, Gardener]

### Steps
- Welcome everyone to the garden meeting
- Ask Gardener about planting plans
- Ask Treasurer for budget questions
- Relay the questions to Gardener
- Get answers from Gardener
- Ask Treasurer if the plan is approved
- If the plan is not approved
  - Tell everyone that we will meet again next week
- Otherwise
  - Summarize the plan
