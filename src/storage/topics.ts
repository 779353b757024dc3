export interface Subscription<Message> {
  /** Reaches every subscriber but this one. */
  send(message: Message): void;
  close(): void;
}

export interface Topics<Message> {
  subscribe(topic: string, listener: (message: Message) => void): Subscription<Message>;
  publish(topic: string, message: Message): void;
}

interface Subscriber<Message> {
  listener: (message: Message) => void;
}

interface Audience<Message> {
  subscribers: Set<Subscriber<Message>>;
  channel: BroadcastChannel | undefined;
}

/** Messages by topic, within this page and, given a `namespace`, between tabs. An unheard topic holds nothing open. */
export function createTopics<Message>(namespace?: string): Topics<Message> {
  const audiences = new Map<string, Audience<Message>>();

  function openChannel(topic: string): BroadcastChannel | undefined {
    if (namespace === undefined || typeof BroadcastChannel === "undefined") return undefined;
    return new BroadcastChannel(JSON.stringify([namespace, topic]));
  }

  function deliver(topic: string, message: Message, sender?: Subscriber<Message>): void {
    const subscribers = audiences.get(topic)?.subscribers;
    for (const subscriber of [...(subscribers ?? [])]) {
      if (subscriber === sender || !subscribers?.has(subscriber)) continue;
      try {
        subscriber.listener(message);
      } catch (error) {
        // A listener's fault must not make a committed write look failed.
        console.error(error);
      }
    }
  }

  function publish(topic: string, message: Message, sender?: Subscriber<Message>): void {
    const kept = audiences.get(topic)?.channel;
    const channel = kept ?? openChannel(topic);
    channel?.postMessage(message);
    if (!kept) channel?.close();
    deliver(topic, message, sender);
  }

  function subscribe(topic: string, listener: (message: Message) => void): Subscription<Message> {
    const audience = audiences.get(topic) ?? { subscribers: new Set(), channel: openChannel(topic) };
    const { subscribers, channel } = audience;
    const subscriber = { listener };
    audiences.set(topic, audience);
    subscribers.add(subscriber);
    if (channel) channel.onmessage = (event: MessageEvent<Message>): void => deliver(topic, event.data);
    return {
      send(message: Message): void {
        if (subscribers.has(subscriber)) publish(topic, message, subscriber);
      },
      close(): void {
        if (!subscribers.delete(subscriber) || subscribers.size > 0) return;
        channel?.close();
        audiences.delete(topic);
      },
    };
  }

  return { subscribe, publish };
}
