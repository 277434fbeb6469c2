import { type Command, choice, parse } from '../cli/command.ts';
import { print, printJson } from '../cli/terminal.ts';
import { groupBy } from '../core/collections.ts';
import { type LogEntry, readLog } from '../workspace/event-log.ts';
import { currentRepo } from '../workspace/repo.ts';

export const stats: Command = {
  summary: 'Show how fast the hook has been, what it told and what was then fixed',
  usage: 'vigia stats [--format text|json]',

  async run(args) {
    const { values } = parse(args, { format: { type: 'string' } });
    const format = choice('format', values.format, ['text', 'json']);
    const summary = summarize(readLog(currentRepo()));
    if (format === 'json') printJson({ schema: 1, ...summary });
    else print(...describe(summary));
    return 0;
  },
};

function summarize(log: readonly LogEntry[]) {
  const sum = (field: 'told' | 'fixed' | 'timeouts' | 'chars') =>
    log.reduce((total, entry) => total + (Number(entry[field]) || 0), 0);
  const byEvent = [...groupBy(log, ({ event }) => event)].map(([event, entries]) => [event, latency(entries)] as const);
  return {
    since: log[0] ? new Date(log[0].at * 1000).toISOString() : null,
    ...latency(log),
    byEvent: Object.fromEntries(byEvent),
    told: sum('told'),
    fixed: sum('fixed'),
    timeouts: sum('timeouts'),
    characters: sum('chars'),
  };
}

function latency(entries: readonly LogEntry[]) {
  const times = entries.map(({ ms }) => ms).sort((a, b) => a - b);
  const percentile = (share: number) => times[Math.ceil(share * times.length) - 1] ?? null;
  return { events: times.length, p50: percentile(0.5), p95: percentile(0.95) };
}

function describe(summary: ReturnType<typeof summarize>): string[] {
  if (!summary.since) return ['The hook has not run here yet. `vigia doctor` checks the set-up.'];
  const row = (label: string, ...cells: unknown[]) =>
    label.padEnd(18) + cells.map((cell) => `${cell}`.padStart(8)).join('');
  const timing = ([name, { events, p50, p95 }]: [string, ReturnType<typeof latency>]) =>
    row(name, events, `${p50} ms`, `${p95} ms`);
  return [
    row(`Since ${summary.since.slice(0, 10)}`, 'events', 'p50', 'p95'),
    ...Object.entries(summary.byEvent).map(timing),
    timing(['all', summary]),
    '',
    row('Findings told', summary.told),
    row('Fixed afterwards', summary.fixed),
    row('Timeouts', summary.timeouts),
    row('Characters spent', summary.characters),
  ];
}
