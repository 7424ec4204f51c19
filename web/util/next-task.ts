/** Resolves in a later task. A timer would wait 4 ms when nested, and a second in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => {
    port1.close();
  });
}
