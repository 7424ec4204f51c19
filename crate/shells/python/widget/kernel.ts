// Asks the kernel for files, by the widget's messages. `_widget.py` answers.

interface State {
  _attributes: Record<string, string>;
  selection: string | null;
  height: number;
}

type Request = { want: "site"; name: string } | { want: "map" | "tracks" };
type Reply = { id: string } & ({ names: string[] } | { error: string });

/** The widget uses this part of anywidget's model. */
export interface Model {
  get<Name extends keyof State>(name: Name): State[Name];
  set<Name extends keyof State>(name: Name, value: State[Name]): void;
  save_changes(): void;
  send(request: Request & { id: string }): void;
  on(event: `change:${keyof State}`, listener: () => void): void;
  on(event: "msg:custom", listener: (reply: Reply, buffers: DataView<ArrayBuffer>[]) => void): void;
  off(event: string, listener: (...values: never[]) => void): void;
}

async function unpacked(name: string, packed: DataView<ArrayBuffer>): Promise<File> {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new File([await new Response(stream).blob()], name, { type: name.endsWith(".js") ? "text/javascript" : "" });
}

/** It rejects once the signal is aborted, since a widget that has been closed answers no more. */
export function ask(model: Model, request: Request, signal: AbortSignal): Promise<File[]> {
  // Every page that shows the widget gets every reply.
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const receive = (reply: Reply, buffers: DataView<ArrayBuffer>[]) => {
      if (reply.id !== id) return;
      model.off("msg:custom", receive);
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(Promise.all(buffers.map((packed, index) => unpacked(reply.names[index] ?? "", packed))));
    };
    signal.addEventListener("abort", () => {
      reject(signal.reason as Error);
    });
    model.on("msg:custom", receive);
    model.send({ ...request, id });
  });
}
