// A subject for whom a chosen feature is undefined is left out, by name.
import type { Pool } from "../pool/pool.ts";
import { Exclusions } from "../study/exclusions.ts";
import type { Study } from "../study/study.ts";
import type { Feature } from "./recipe.ts";
import { coreRefusals, undefinedFeature } from "./words.ts";

export async function withDefinedFeatures(study: Study, features: Feature[], pool: Pool): Promise<Study> {
  if (features.length === 0) return study;
  const { ids, panel } = study;
  const refusals = coreRefusals((subject) => ids[subject]);
  const lacking = await pool.call("undefinedFeatures", [panel, features], { refusals });
  const exclusions = new Exclusions();
  const excluded = new Set<number>();
  for (const [i, feature] of features.entries()) {
    const reason = undefinedFeature(feature);
    for (const subject of lacking[i]) {
      if (!excluded.has(subject)) exclusions.add(ids[subject], reason);
      excluded.add(subject);
    }
  }
  if (excluded.size === 0) return study;
  if (excluded.size === ids.length) throw exclusions.nobodyLeft();

  const kept = Int32Array.from(ids.keys()).filter((subject) => !excluded.has(subject));
  const held = pool.share("HeldPanel", [panel]);
  const selected = await held.call("select", [kept]).finally(held.release);
  const rows = new Int32Array(selected.time.length);
  for (const [i, subject] of kept.entries())
    rows.set(study.rows.subarray(panel.first[subject], panel.first[subject + 1]), selected.first[i]);
  return {
    ...study,
    ids: Array.from(kept, (subject) => ids[subject]),
    excluded: [...study.excluded, ...exclusions.list],
    panel: selected,
    rows,
    notices: [...study.notices, ...exclusions.notices()],
  };
}
