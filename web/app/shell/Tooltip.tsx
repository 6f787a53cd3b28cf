// The one tooltip. It shows the `data-tip` of whatever has the pointer or the focus.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const gap = 8;

export function Tooltip() {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const bubble = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal, capture: true };
    const follow = ({ target }: Event) => {
      if (target instanceof Element && target !== bubble.current) setAnchor(target.closest<HTMLElement>("[data-tip]"));
    };
    addEventListener("pointerover", follow, options);
    addEventListener("focusin", follow, options);
    addEventListener(
      "scroll",
      () => setAnchor(document.querySelector<HTMLElement>("[data-tip]:focus-visible")),
      options,
    );
    addEventListener("keydown", ({ key }) => key === "Escape" && setAnchor(null), options);
    return () => controller.abort();
  }, []);

  useLayoutEffect(() => {
    if (!anchor || !bubble.current) return;
    const { left, width, top, bottom } = anchor.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = bubble.current;
    const room = document.documentElement.clientWidth - offsetWidth - gap;
    style.left = `${Math.max(gap, Math.min(room, left + (width - offsetWidth) / 2))}px`;
    style.top = `${scrollY + (bottom + offsetHeight + gap < innerHeight ? bottom : top - offsetHeight)}px`;
  }, [anchor]);

  // Screen readers get the same words from the anchor itself.
  return anchor?.isConnected ? (
    <div ref={bubble} class="tooltip" aria-hidden="true">
      {anchor.dataset.tip}
    </div>
  ) : null;
}
