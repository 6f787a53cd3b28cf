// A live answer on the page: its charts, sized for the screen, and its finding.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import type { Text } from "../../wasm/text.ts";
import { t } from "../app/preferences.ts";
import { Chart } from "../app/ui/Chart.tsx";
import { Loading } from "../app/ui/lazy.tsx";
import { ErrorNotice } from "../app/ui/Notice.tsx";
import type { Look } from "../charts/options.ts";
import { classStyles } from "../charts/palette.ts";
import { type Seeded, type Values, writeLink } from "./controls.ts";
import type { StagedChart } from "./lesson.ts";
import type { Live } from "./live.ts";

// On a large screen a chart is drawn small and magnified, so that its lines and letters carry across a room.
function measureScreen() {
  const zoom = Math.min(1.7, Math.max(1, Math.min(innerWidth / 1150, innerHeight / 650)));
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const height = innerWidth < 700 ? 270 : Math.min(440, Math.max(280, (innerHeight - 20.5 * rem) / zoom - 26));
  return { zoom, height: Math.round(height) };
}

const titleHeight = 20;
const screen = signal(measureScreen());
addEventListener("resize", () => {
  screen.value = measureScreen();
});

type Shown<Own, Answer> = NonNullable<Live<Seeded<Own>, Answer>["shown"]>;

interface MagnifiedProps<Own, Answer> {
  chart: StagedChart<Own, Answer>;
  shown: Shown<Own, Answer>;
  waiting: boolean;
}

function Magnified<Own, Answer>({ chart, shown, waiting }: MagnifiedProps<Own, Answer>) {
  const { zoom } = screen.value;
  const height = screen.value.height - (chart.titled ? titleHeight : 0);
  const draw = useCallback(
    async (look: Look) => {
      const stage = { ...look, width: Math.round(look.width / zoom), height, classes: classStyles(10, look) };
      const svg = await chart.draw(shown.answer, shown.values, stage);
      svg.dataset.settings = writeLink(shown.values as Values);
      return svg;
    },
    [chart, shown, zoom, height],
  );
  return (
    <div style={{ flexGrow: chart.weight }}>
      {chart.titled && <h2>{t(chart.label)}</h2>}
      <Chart label={chart.label} draw={draw} outdated={waiting} />
    </div>
  );
}

interface StagedProps<Own, Answer> {
  live: Live<Seeded<Own>, Answer>;
  charts: StagedChart<Own, Answer>[];
  finding(answer: Answer, values: Seeded<Own>): Text;
  children?: ComponentChildren;
}

export function Staged<Own, Answer>({ live, charts, finding, children }: StagedProps<Own, Answer>) {
  const { shown, waiting, growing, error } = live;
  return (
    <div class="staged stack" data-waiting={waiting} aria-busy={waiting || growing}>
      <ErrorNotice error={error} />
      {!shown && waiting && <Loading />}
      {shown && (
        <>
          <div class="staged-charts">
            {charts.map((chart) => (
              <Magnified key={chart.label.en} chart={chart} shown={shown} waiting={waiting} />
            ))}
          </div>
          <p class="finding" role="status">
            {t(finding(shown.answer, shown.values))}
          </p>
          {children}
        </>
      )}
    </div>
  );
}
