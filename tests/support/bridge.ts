import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

interface Report {
  port?: number;
  subscribed?: string;
  topic?: string;
  message?: unknown;
}

/** Runs a real Foxglove server on loopback. */
export class Bridge {
  readonly #reports: Report[] = [];
  readonly #process;

  constructor(port = 0) {
    this.#process = spawn("python", ["tests/support/bridge.py", String(port)], { stdio: ["pipe", "pipe", "inherit"] });
    createInterface(this.#process.stdout).on("line", (line) => this.#reports.push(JSON.parse(line) as Report));
  }

  async port() {
    await expect.poll(() => this.#reports.length).toBeGreaterThan(0);
    return this.#reports[0]?.port ?? 0;
  }

  get subscriptions() {
    return this.#reports.flatMap(({ subscribed }) => subscribed ?? []);
  }

  advertise(topic: string, type: string, messages: unknown[] = []) {
    this.#process.stdin.write(`${JSON.stringify({ topic, type, messages })}\n`);
  }

  /** Waits until somebody has subscribed. */
  async publish(topic: string, type: string, ...messages: unknown[]) {
    this.advertise(topic, type);
    await expect.poll(() => this.subscriptions).toContain(topic);
    this.advertise(topic, type, messages);
  }

  received(topic: string) {
    return this.#reports.filter((report) => report.topic === topic).map(({ message }) => message);
  }

  async stop() {
    if (this.#process.kill()) await once(this.#process, "exit");
  }
}
