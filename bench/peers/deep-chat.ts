/** It is handed its messages in memory, and has no storage to read. */
import { DeepChat } from "deep-chat";

export async function show(_id: string, texts: string[]): Promise<HTMLElement> {
  const element = new DeepChat();
  element.demo = true;
  // At its default of 4,000 it removes the others one by one, which takes minutes.
  element.maxVisibleMessages = texts.length + 1;
  element.history = texts.map((text, turn) => ({ role: turn % 2 === 0 ? "ai" : "user", text }));
  return document.body.appendChild(element);
}
