import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Look } from "../../charts/options.ts";
import type { Words } from "../../report/table.ts";
import { language, t, theme } from "../preferences.ts";
import { ErrorNotice } from "./Notice.tsx";

interface ChartProps {
  label: Words;
  /** It is called again whenever it is another function, so memoise it. */
  draw(look: Look): SVGSVGElement | Promise<SVGSVGElement>;
  /** Laid over the chart, for interaction; see `placementsOf` in charts/frame.ts. */
  overlay?(svg: SVGSVGElement): ComponentChildren;
  /** What `draw` shows is out of date: keep the drawing that is there, and drop one that is under way. */
  outdated?: boolean;
}

interface Drawn {
  svg?: SVGSVGElement;
  error?: unknown;
  by?: ChartProps["draw"];
}

/** A chart that follows its width, the language and the theme. Each draws in a task of its own, so input gets a turn. */
export function Chart({ label, draw, overlay, outdated = false }: ChartProps) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [drawn, setDrawn] = useState<Drawn>({});
  // An effect's clean-up waits for the next frame, which is too late for a drawing that is about to land.
  const isOutdated = useRef(outdated);
  isOutdated.current = outdated;
  const [inLanguage, inTheme] = [language.value, theme.value];

  useEffect(() => {
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width > 0 && setWidth(Math.floor(contentRect.width)),
    );
    observer.observe(holder.current as Element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0 || outdated) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      let made: Drawn;
      try {
        made = { svg: await draw({ document, width, language: inLanguage, theme: inTheme }) };
      } catch (error) {
        made = { error };
      }
      if (!wanted || isOutdated.current) return;
      holder.current?.replaceChildren(made.svg ?? "");
      setDrawn({ ...made, by: draw });
    });
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [draw, width, inLanguage, inTheme, outdated]);

  return (
    <div class="chart" aria-busy={drawn.by !== draw}>
      <div ref={holder} role="img" aria-label={t(label)} />
      {drawn.svg && overlay?.(drawn.svg)}
      <ErrorNotice error={drawn.error} />
    </div>
  );
}
