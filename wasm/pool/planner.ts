// Carries a planner's jobs to the workers, and their outcomes back. What they are is the core's affair.
import type { CoreClass, MethodArgs, MethodName, MethodOutput, OpenArgs } from "../core-types.ts";
import type { ClassHandle } from "../generated/core.js";
import { inCore } from "./engine.ts";
import { errorOf } from "./failure.ts";
import { type Callables, failed, unpackNumbers } from "./protocol.ts";

export type PlannerClass = Extract<CoreClass, `${string}Planner`>;
export type Order = MethodOutput<"SearchPlanner", "orders">[number];

export class Planner<Class extends PlannerClass> {
  #handle: ClassHandle & Callables;
  #perform: (order: Order) => Promise<Uint8Array>;
  /** Of the jobs that failed, by ticket. */
  #errors = new Map<number, unknown>();
  #ended: { reason: unknown } | undefined;
  #asked = new Set<(reason: unknown) => void>();

  constructor(className: Class, args: OpenArgs<Class>, perform: (order: Order) => Promise<Uint8Array>) {
    this.#handle = inCore((core) => core[className].open(...args));
    this.#perform = perform;
  }

  ask<Method extends MethodName<Class>>(
    method: Method,
    args: MethodArgs<Class, Method>,
  ): Promise<Awaited<MethodOutput<Class, Method>>> {
    return new Promise<unknown>((resolve, reject) => {
      if (this.#ended) return reject(this.#ended.reason);
      this.#asked.add(reject);
      // A callback may cancel or throw, so it waits until the core has returned.
      const deferred = (args as unknown[]).map((arg) =>
        typeof arg === "function"
          ? (value: unknown) =>
              void Promise.resolve()
                .then(() => arg(unpackNumbers(value)))
                .catch(reject)
          : arg,
      );
      inCore<Promise<unknown>>(() => this.#handle[method](...deferred)).then((answer) => {
        this.#asked.delete(reject);
        if (!failed(answer)) return resolve(unpackNumbers(answer));
        const { failure } = answer;
        const ofJob = "refusal" in failure && failure.refusal === "job-failed";
        reject(ofJob ? this.#errors.get(failure.values[0]) : errorOf(failure));
      });
      this.#advance(() => this.#handle.orders());
    }) as never;
  }

  /** Whatever has been asked and not answered rejects with the reason. */
  end(reason: unknown): void {
    if (this.#ended) return;
    this.#ended = { reason };
    for (const reject of this.#asked) reject(reason);
    inCore(() => this.#handle.delete());
  }

  #advance(step: () => unknown): void {
    if (this.#ended) return;
    try {
      for (const order of inCore<Order[]>(step)) this.#carry(order.ticket, this.#perform(order));
    } catch (error) {
      for (const reject of this.#asked) reject(error);
    }
  }

  async #carry(ticket: number, job: Promise<Uint8Array>): Promise<void> {
    const outcome = await job.catch((error) => void this.#errors.set(ticket, error));
    this.#advance(() => this.#handle.take(ticket, outcome));
  }
}
