---
title: Lunch order
---

# Mina:Human
metadata:
  name: Mina Park

# Leo:Human
metadata:
  name: Leo Okafor

# Runner
Takes the lunch order. Every step has its exact words, so picking from the menu needs no model.

## TakeOrder
### Steps
- $price = 9
- Tell Leo "I am asking Mina first. You are next."
- Ask Mina "What would you like for lunch?" and store the answer in $mina
  - options: soup, a wrap, noodles
- Ask Leo "Mina is having $mina. And you?" and store the answer in $leo
  - options: soup, a wrap, noodles
- $total = $price * 2
- For each $person in ["Mina", "Leo"]
  - Say($person, "Ordered: **$mina** and **$leo**. That comes to $total euros.")
- End program
