// Labelled native controls. Put several in a <div class="fields">.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Words } from "../../report/table.ts";
import { t } from "../preferences.ts";

interface FieldProps<Value> {
  label: Words;
  /** A line under the control. */
  hint?: Words;
  value: Value;
  onChange(value: Value): void;
  disabled?: boolean;
}

/** Each value with its label. */
export type Options<Value> = readonly (readonly [Value, Words])[];

type Linked = { id: string; "aria-describedby"?: string };

function Field({ label, hint, children }: { label: Words; hint?: Words; children(linked: Linked): ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{t(label)}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{t(hint)}</small>}
    </div>
  );
}

export function Select<Value>({
  options,
  value,
  onChange,
  disabled,
  ...field
}: FieldProps<Value> & { options: Options<NoInfer<Value>> }) {
  const chosen = options.findIndex(([each]) => each === value);
  return (
    <Field {...field}>
      {(linked) => (
        <select
          {...linked}
          disabled={disabled}
          value={chosen}
          onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
        >
          {options.map(([, label], at) => (
            <option key={at} value={at}>
              {t(label)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Sets an input's text only when the value changes, so that a redraw never wipes what is being typed. */
export function useDraft(text: string) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = text;
  }, [text]);
  return input;
}

type NumberProps = FieldProps<number | undefined> & { min?: number; max?: number; step?: number; placeholder?: Words };

/** An empty field is undefined. */
export function NumberField({ label, hint, value, onChange, placeholder = "", step, ...rest }: NumberProps) {
  const draft = useDraft(String(value ?? ""));
  return (
    <Field label={label} hint={hint}>
      {(linked) => (
        <input
          {...linked}
          {...rest}
          type="number"
          step={step ?? "any"}
          placeholder={t(placeholder)}
          ref={draft}
          onChange={({ currentTarget }) =>
            onChange(currentTarget.value === "" ? undefined : currentTarget.valueAsNumber)
          }
        />
      )}
    </Field>
  );
}

/** Reports its text when the user leaves it or presses Enter. */
export function TextField({
  label,
  hint,
  value,
  onChange,
  placeholder = "",
  disabled,
}: FieldProps<string> & { placeholder?: Words }) {
  const draft = useDraft(value);
  return (
    <Field label={label} hint={hint}>
      {(linked) => (
        <input
          {...linked}
          type="text"
          disabled={disabled}
          placeholder={t(placeholder)}
          ref={draft}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function Checkbox({ label, hint, value, onChange, disabled }: FieldProps<boolean>) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>
        {t(label)}
        {hint && <small>{t(hint)}</small>}
      </span>
    </label>
  );
}

/** Any number of the options, in the order ticked. */
export function CheckList<Value>({
  label,
  hint,
  options,
  value,
  onChange,
  disabled,
}: FieldProps<Value[]> & { options: Options<NoInfer<Value>> }) {
  const toggle = (each: Value) =>
    onChange(value.includes(each) ? value.filter((other) => other !== each) : [...value, each]);
  const all = options.every(([each]) => value.includes(each));
  return (
    <fieldset class="field wide" disabled={disabled}>
      <legend>{t(label)}</legend>
      <div class="chips">
        {options.map(([each, name]) => (
          <label key={String(each)}>
            <input type="checkbox" checked={value.includes(each)} onChange={() => toggle(each)} />
            {t(name)}
          </label>
        ))}
        {options.length > 4 && (
          <button type="button" class="quiet" onClick={() => onChange(all ? [] : options.map(([each]) => each))}>
            {t(all ? { en: "Clear", zh: "清除" } : { en: "Tick all", zh: "全选" })}
          </button>
        )}
      </div>
      {hint && <small>{t(hint)}</small>}
    </fieldset>
  );
}

/** One of a few short options, all in view, with the label beside them. */
export function Segmented<Value>({
  label,
  options,
  value,
  onChange,
  disabled,
}: FieldProps<Value> & { options: Options<NoInfer<Value>> }) {
  const id = useId();
  return (
    <div class="segmented" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{t(label)}</span>
      <div>
        {options.map(([each, name]) => (
          <label key={String(each)}>
            <input
              type="radio"
              name={id}
              checked={each === value}
              disabled={disabled}
              onChange={() => onChange(each)}
            />
            {t(name)}
          </label>
        ))}
      </div>
    </div>
  );
}
