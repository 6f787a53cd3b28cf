import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../preferences.ts";
import { ErrorNotice } from "./Notice.tsx";

export const Loading = () => (
  <p class="loading" role="status">
    {t({ en: "Loading…", zh: "加载中…" })}
  </p>
);

/** A component whose code loads when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const loaded = signal<{ default?: ComponentType<Props>; error?: unknown }>({});
  const start = async () => {
    if (!loaded.value.default) loaded.value = await load().catch((error) => ({ error }));
  };
  return (props: Props) => {
    useEffect(() => void start(), []);
    const { default: Component, error } = loaded.value;
    if (Component) return <Component {...props} />;
    return error ? <ErrorNotice error={error} /> : <Loading />;
  };
}
