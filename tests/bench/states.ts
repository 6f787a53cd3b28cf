// Seeded subjects who move between four states, as long CSV with the columns id, wave and item1, item2, ...
import { generator } from "./workloads.ts";

export function movingSubjects({ subjects, waves, items, family }, seed = 1) {
  const { uniform, normal } = generator(seed);
  const outcome = Array.from({ length: items }, (_, item) => `item${item + 1}`);
  // State 0 is low on every item and state 3 high; 1 and 2 are each high on every other item.
  const answer = (state, item) => {
    const high = (state >> (item % 2)) & 1;
    return family === "normal" ? (2 * high + normal()).toFixed(2) : Number(uniform() < (high ? 0.8 : 0.15));
  };
  const lines = [["id", "wave", ...outcome].join()];
  for (let id = 1; id <= subjects; id++)
    for (let wave = 1, state = 0; wave <= waves; wave++) {
      if (wave === 1 || uniform() < 0.35) state = Math.floor(4 * uniform() ** 1.3);
      const answers = outcome.map((_, item) => (uniform() < 0.03 ? "" : answer(state, item)));
      if (wave === 1 || uniform() > 0.1) lines.push([id, wave, ...answers].join());
    }
  return { csv: lines.join("\n"), data: { id: "id", time: "wave", outcome } };
}
