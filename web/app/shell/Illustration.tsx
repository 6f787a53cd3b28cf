// Decoration for the first screen: three bundles of lines, and a curve through each.
const courses = [
  (u: number) => 250 + 14 * u,
  (u: number) => 120 + 100 * u * u * (3 - 2 * u),
  (u: number) => 205 - 160 * u * u,
];
const steps = (count: number) => Array.from({ length: count + 1 }, (_, at) => at / count);
const wobble = (seed: number) => (Math.sin(seed * 127.1) * 43758.5453) % 1;
const through = (count: number, height: (u: number, at: number) => number) =>
  `M${steps(count)
    .map((u, at) => `${(10 + 460 * u).toFixed(0)},${height(u, at).toFixed(1)}`)
    .join("L")}`;

export function Illustration() {
  const member = (course: number, line: number) =>
    through(
      8,
      (u, at) => courses[course](u) + 26 * wobble(line + 40 * course) + 13 * wobble(at + 9 * line + 500 * course),
    );
  return (
    <svg class="illustration" viewBox="0 0 480 320" aria-hidden="true">
      {courses.map((course, at) => (
        <g key={course} class={`stroke-${at + 1}`}>
          {steps(21).map((key, line) => (
            <path key={key} d={member(at, line + 1)} opacity="0.2" />
          ))}
        </g>
      ))}
      {courses.map((course, at) => (
        <path key={course} class={`stroke-${at + 1}`} d={through(40, course)} stroke-width="5" />
      ))}
    </svg>
  );
}
