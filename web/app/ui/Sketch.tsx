/** A small picture of a method or an example. */
export function Sketch({ paths }: { paths: string[] }) {
  return (
    <svg class="sketch" viewBox="0 0 64 40" aria-hidden="true">
      {paths.map((d, at) => (
        <path key={d} d={d} class={`stroke-${(at % 3) + 1}`} />
      ))}
    </svg>
  );
}
