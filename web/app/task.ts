// Long work, with its progress, its cancel and its failure. Show one with ui/TaskStatus.tsx.
import { batch, signal } from "@preact/signals";
import type { Progress } from "../../wasm/method.ts";
import type { Text } from "../../wasm/text.ts";

export interface TaskOptions {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export class Task {
  /** Null while nothing runs. */
  readonly progress = signal<Progress | null>(null);
  readonly error = signal<unknown>(null);
  #controller: AbortController | undefined;

  get running(): boolean {
    return this.progress.value !== null;
  }

  /** Cancels the run before it. Gives undefined after a cancel or a failure, and never rejects. */
  async run<Value>(activity: Text, work: (options: TaskOptions) => Promise<Value>): Promise<Value | undefined> {
    this.cancel();
    const controller = new AbortController();
    const { signal } = controller;
    const onProgress = (progress: Progress) => {
      if (this.#controller === controller) this.progress.value = progress;
    };
    this.#controller = controller;
    onProgress({ activity, fraction: 0 });
    try {
      const value = await work({ signal, onProgress });
      return signal.aborted ? undefined : value;
    } catch (error) {
      if (!signal.aborted) this.error.value = error;
      return undefined;
    } finally {
      if (this.#controller === controller) this.#clear();
    }
  }

  cancel(): void {
    batch(() => {
      this.#controller?.abort();
      this.error.value = null;
      this.#clear();
    });
  }

  #clear(): void {
    this.#controller = undefined;
    this.progress.value = null;
  }
}

/** Reading a file or an example. */
export const opening = new Task();

/** The one fit that may run at a time. */
export const fitting = new Task();
