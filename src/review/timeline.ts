// A session's log as turns, and what follows from their order.
import type { LoggedRecord } from '../session/log.ts';
import type { FileKind, Happening, Review, Runs, Turn } from './model.ts';

interface Files {
  kindOf(path: string): FileKind;
  /** What a file of some work tree is called from the current one. */
  nameOf(root: string, path: string): string;
}

export function turnsOf(records: readonly LoggedRecord[], files: Files): Turn[] {
  const turns: Turn[] = [];
  for (const record of records) {
    const event = happeningOf(record, files);
    // Vigía may have been installed in the middle of a turn.
    if (record.kind === 'turn' || (event && turns.length === 0))
      turns.push({ number: turns.length + 1, at: new Date(record.at).toISOString(), events: [] });
    if (event) append(turns.at(-1)?.events ?? [], event);
  }
  markPassesByTestEdits(turns);
  return turns;
}

function happeningOf(record: LoggedRecord, { kindOf, nameOf }: Files): Happening | undefined {
  switch (record.kind) {
    case 'change':
      if (record.by === 'found') return undefined;
      return { kind: 'edit', of: kindOf(record.path), files: [nameOf(record.root, record.path)], count: 1 };
    case 'run':
      return {
        kind: 'run',
        verdict: record.verdict,
        command: record.command,
        failures: record.failures.map(({ name }) => name),
      };
    case 'told':
    case 'fixed':
      return { kind: record.kind, finding: { ...record.finding, file: nameOf(record.root, record.finding.file) } };
    case 'commit':
      return { kind: 'commit' };
    default:
      return undefined;
  }
}

/** Edits in a row to one kind of file are one event. */
function append(events: Happening[], event: Happening): void {
  const last = events.at(-1);
  if (event.kind !== 'edit' || last?.kind !== 'edit' || last.of !== event.of) {
    events.push(event);
    return;
  }
  last.count++;
  last.files.push(...event.files.filter((file) => !last.files.includes(file)));
}

function markPassesByTestEdits(turns: readonly Turn[]): void {
  /** The test files edited since each command failed, for as long as no code has been. */
  const failing = new Map<string, string[]>();
  for (const event of turns.flatMap(({ events }) => events)) {
    if (event.kind === 'edit') noteEdit(failing, event);
    if (event.kind !== 'run' || event.verdict === 'unknown') continue;
    const tests = failing.get(event.command) ?? [];
    if (event.verdict === 'passed' && tests.length > 0) event.afterOnlyTests = [...new Set(tests)];
    // A failure with no failing test is a build error, and mending that in a test file says nothing.
    if (event.failures.length > 0) failing.set(event.command, []);
    else failing.delete(event.command);
  }
}

function noteEdit(failing: Map<string, string[]>, { of, files }: { of: FileKind; files: string[] }): void {
  if (of === 'code') failing.clear();
  if (of === 'test') for (const tests of failing.values()) tests.push(...files);
}

function inOrder(turns: readonly Turn[]) {
  return turns.flatMap(({ number, events }) => events.map((event) => ({ ...event, turn: number })));
}

/** `changedSinceEnd` are the files that changed after the log's last record. */
export function runsOf(turns: readonly Turn[], changedSinceEnd: readonly string[]): Runs {
  const events = inOrder(turns);
  const runs = events.filter((event) => event.kind === 'run');
  const count = (verdict: string) => runs.filter((run) => run.verdict === verdict).length;
  const since = events.slice(events.findLastIndex(({ kind }) => kind === 'run') + 1);
  const changed = since.flatMap((event) => (event.kind === 'edit' && event.of !== 'other' ? event.files : []));
  return {
    passed: count('passed'),
    failed: count('failed'),
    unknown: count('unknown'),
    last: runs.at(-1) ?? null,
    changedSince: [...new Set([...changed, ...changedSinceEnd])],
  };
}

export function fixedOf(turns: readonly Turn[]): Review['fixed'] {
  return inOrder(turns).flatMap((event) => (event.kind === 'fixed' ? { ...event.finding, turn: event.turn } : []));
}
