import { useEffect, useId, useState } from "preact/hooks";
import { t } from "../app/preferences.ts";
import { Segmented } from "../app/ui/fields.tsx";
import { type Control, mostSeed, type Slider } from "./controls.ts";
import { reducedMotion } from "./live.ts";

interface SliderProps {
  slider: Slider;
  value: number;
  onChange(value: number): void;
  disabled?: boolean;
}

/** Plays a slider to its end or, for those who ask for less motion, takes one step. */
function Advance({ slider: { min, max, step, pace }, value, onChange }: SliderProps) {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (value >= max) setPlaying(false);
    if (!playing || value >= max) return;
    const timer = setTimeout(() => onChange(value + step), pace);
    return () => clearTimeout(timer);
  }, [playing, value]);
  const press = () => {
    if (!playing) onChange(value >= max ? min : value + step);
    setPlaying(!playing && !reducedMotion.matches);
  };
  const play = playing ? { en: "Pause", zh: "暂停" } : { en: "Play", zh: "播放" };
  return (
    <button type="button" class="primary advance" onClick={press}>
      {t(reducedMotion.matches ? { en: "Next", zh: "下一步" } : play)}
    </button>
  );
}

export function SliderField(props: SliderProps) {
  const { slider, value, onChange, disabled } = props;
  const { label, min, max, step, show = String, pace } = slider;
  const id = useId();
  const shown = t(show(value));
  return (
    <div class="slider">
      {pace && <Advance {...props} />}
      <div>
        <label for={id}>{t(label)}</label>
        <strong aria-hidden="true">{disabled ? "–" : shown}</strong>
        <input
          type="range"
          {...{ id, min, max, step, value, disabled }}
          aria-valuetext={shown}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
      </div>
    </div>
  );
}

interface ControlProps {
  control: Control;
  value: string | number;
  onChange(value: string | number): void;
}

export const ControlField = ({ control, value, onChange }: ControlProps) =>
  "options" in control ? (
    <Segmented label={control.label} options={control.options} value={value} onChange={onChange} />
  ) : (
    <SliderField slider={control} value={value as number} onChange={onChange} />
  );

export const NewSample = ({ seed, onChange }: { seed: number; onChange(seed: number): void }) => (
  <button type="button" onClick={() => onChange((seed % mostSeed) + 1)}>
    {t({ en: "New sample", zh: "换一个样本" })}
    <small>{t({ en: `seed ${seed}`, zh: `种子 ${seed}` })}</small>
  </button>
);
