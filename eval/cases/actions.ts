/**
 * Model-labelled. A free-form step, the calls that it should make in order, and what was said before.
 * Even positions are for tuning and odd ones are held out, so add them two at a time, at the end.
 */
export const ACTIONS: [step: string, calls: RegExp, history?: string][] = [
  ["Facilitate the discussion", /^$/, "Agent: Thoughts?\nUser: We should refund fewer orders."],
  ["Keep the mood light", /^$/, "Agent: Thoughts?\nUser: Let's end this soon."],
  ["Look up the order", /^lookup_order\{"order_id":"B-220"\}$/, "Agent: Which order?\nUser: It is B-220."],
  ["Find the order and tell the user where it is", /^lookup_order\{"order_id":"7781"\}$/, "$order_id = 7781"],
  ["Check the weather for the trip", /^get_weather\{"city":"Quito"\}$/, "Agent: Where to?\nUser: I'm off to Quito."],
  ["Get the weather in Hanoi", /^get_weather\{"city":"Hanoi"\}$/],
  ["Decide whether a refund is fair", /^$/, "$order_id = 19\nAgent: What happened?\nUser: It broke."],
  ["Calm the user down. Do not refund the order.", /^$/, "$order_id = 19\nAgent: What happened?\nUser: It broke."],
  ["Issue a refund for the order", /^refund\{"order_id":"19"\}$/, "$order_id = 19"],
  ["Refund the order", /^ask\{.*\}refund\{"order_id":"4410"\}$/],
  ["Say goodbye and end the program", /^end_program\{\}$/],
  ["Wrap up this topic", /^$/, "Agent: Anything more on pricing?\nUser: No."],
  ["Pick a random $colour", /^set\{"name":"colour","value":"\w+"\}$/],
  ["Choose a secret fruit and remember it as $fruit", /^set\{"name":"fruit","value":"[\w ]+"\}$/],
  ["Return approved", /^return\{"value":"approved"\}$/],
  ["Look up the order and return the result", /^lookup_order\{.*\}return\{.*shipped.*\}$/, "$order_id = 52"],
  ["Guide the user through the support options", /^$/, "Agent: Hello.\nUser: Hi."],
  ["Run EscalateCase", /^EscalateCase\{\}$/],
  ["Cheer the user on; exit if the user gives up", /^$/, "Agent: Keep going?\nUser: Yes, I will keep trying!"],
  ["Describe how a case is escalated", /^$/],
];
