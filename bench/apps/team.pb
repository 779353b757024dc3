---
mode: agentic
goal: Plan the opening of a bakery.
---

# Manager
role: manager

You hand out the work.

# Researcher
role: specialist

You find things out.

# Writer
role: specialist

You write things up.
