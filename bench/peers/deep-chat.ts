/** It is handed its messages in memory, and has no storage to read. Every other setting is its default. */
import { DeepChat } from "deep-chat";

export async function show(_id: string, texts: string[]): Promise<HTMLElement> {
  const element = new DeepChat();
  element.demo = true;
  element.history = texts.map((text, turn) => ({ role: turn % 2 === 0 ? "ai" : "user", text }));
  return document.body.appendChild(element);
}
