import type { Text } from "./text.ts";

/** An error that can be shown to a user in either language. */
export class TrajlabError extends Error {
  readonly code: string;
  readonly text: Text;

  constructor(code: string, text: Text, options?: ErrorOptions) {
    super(text.en, options);
    this.code = code;
    this.text = text;
  }
}

/** Input that cannot be analysed. The message names the cause and the cure. */
export class Refusal extends TrajlabError {
  override name = "Refusal";
}

/** The engine could not do a job: no WebAssembly SIMD, no memory left, or a worker that crashed. */
export class EngineFault extends TrajlabError {
  override name = "EngineFault";
}
