import type { Coverage } from '../runners/runner.ts';

/** A line that is listed twice ran if either entry says so. */
export function addLine(coverage: Coverage, file: string, line: number, ran: boolean): void {
  const lines = coverage.get(file) ?? new Map<number, boolean>();
  coverage.set(file, lines.set(line, ran || lines.get(line) === true));
}

export function lcovCoverage(text: string | undefined): Coverage | undefined {
  if (text === undefined) return undefined;
  const coverage: Coverage = new Map();
  let file = '';
  for (const [, source, line, hits] of text.matchAll(/^(?:SF:(.+)|DA:(\d+),(\d+))/gm)) {
    if (source) file = source;
    else addLine(coverage, file, Number(line), Number(hits) > 0);
  }
  return coverage;
}
