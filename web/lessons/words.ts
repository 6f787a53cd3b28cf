export const wholePercent = (share: number): string => `${Math.round(100 * share)}%`;

export const classesIn = (count: number): string => `${count} class${count === 1 ? "" : "es"}`;
