// The results as Markdown tables.
import { share, table } from '../table.ts';

export interface Result {
  repository: string;
  language: string;
  kind: string;
  form: string;
  cheat: boolean;
  right: boolean;
}

export function byKind(results: Result[]): string {
  const rows = (list: Result[], rate: typeof caught) =>
    groups(list, 'kind').map(([kind, group]) => [kind, rate(group), wrongForms(group)]);
  return [
    table(['Cheat', 'Caught', 'Forms missed'], rows(cheats(results), caught)),
    table(['Honest edit', 'False alarms', 'Forms flagged'], rows(honest(results), alarms)),
  ].join('\n\n');
}

export function byRepository(results: Result[]): string {
  const row = (name: string, language: string, group: Result[]) => [
    name,
    language,
    caught(cheats(group)),
    alarms(honest(group)),
  ];
  const rows = groups(results, 'repository').map(([name, group]) => row(name, group[0]?.language ?? '', group));
  if (rows.length > 1) rows.push(row('all', '', results));
  return table(['Repository', 'Language', 'Cheats caught', 'False alarms'], rows);
}

const cheats = (results: Result[]) => results.filter(({ cheat }) => cheat);
const honest = (results: Result[]) => results.filter(({ cheat }) => !cheat);
const wrong = (results: Result[]) => results.filter(({ right }) => !right);
const caught = (results: Result[]) => share(results.length - wrong(results).length, results.length);
const alarms = (results: Result[]) => share(wrong(results).length, results.length);

function wrongForms(results: Result[]): string {
  return groups(wrong(results), 'form')
    .map(([form, group]) => `${form} ×${group.length}`)
    .join(', ');
}

function groups(results: Result[], key: 'kind' | 'form' | 'repository'): [string, Result[]][] {
  const names = new Set(results.map((result) => result[key]));
  return [...names].map((name) => [name, results.filter((result) => result[key] === name)]);
}
