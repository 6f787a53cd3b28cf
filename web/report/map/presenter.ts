import type { Presenter } from "../presenter.ts";
import { chosenMeasure, mapFigure, mapSettingsOf } from "./figure.ts";

export default {
  applies: ({ ids }) => ids.length > 1,
  figures(chosen) {
    const settings = mapSettingsOf(chosen);
    const measure = settings && chosenMeasure(chosen, settings);
    return measure ? [{ ...mapFigure(chosen, settings, measure), topic: "map" }] : [];
  },
} satisfies Presenter;
