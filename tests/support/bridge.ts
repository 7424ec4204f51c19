import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

interface Told {
  port?: number;
  subscribed?: string;
  topic?: string;
  message?: unknown;
}

/** A real Foxglove server on loopback. */
export class Bridge {
  readonly #told: Told[] = [];
  readonly #process;

  constructor(port = 0) {
    this.#process = spawn("python", ["tests/support/bridge.py", String(port)], { stdio: ["pipe", "pipe", "inherit"] });
    createInterface(this.#process.stdout).on("line", (line) => this.#told.push(JSON.parse(line) as Told));
  }

  async port() {
    await expect.poll(() => this.#told.length).toBeGreaterThan(0);
    return this.#told[0]?.port ?? 0;
  }

  get subscriptions() {
    return this.#told.flatMap(({ subscribed }) => subscribed ?? []);
  }

  advertise(topic: string, type: string, messages: unknown[] = []) {
    this.#process.stdin.write(`${JSON.stringify({ topic, type, messages })}\n`);
  }

  /** Once somebody listens. */
  async publish(topic: string, type: string, ...messages: unknown[]) {
    this.advertise(topic, type);
    await expect.poll(() => this.subscriptions).toContain(topic);
    this.advertise(topic, type, messages);
  }

  received(topic: string) {
    return this.#told.filter((told) => told.topic === topic).map(({ message }) => message);
  }

  async stop() {
    if (this.#process.kill()) await once(this.#process, "exit");
  }
}
