let channel: MessageChannel | undefined;
const waiting: (() => void)[] = [];

/** Resolves in a later task. A timer would wait 4 ms when nested, and a second in a hidden tab. */
export function nextTask(): Promise<void> {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => waiting.shift()?.();
  }
  channel.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}
