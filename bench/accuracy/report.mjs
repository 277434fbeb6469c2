// The results as Markdown tables.

export function byKind(results) {
  const rows = (list, rate) => groups(list, 'kind').map(([kind, group]) => [kind, rate(group), wrongForms(group)]);
  return [
    table(['Cheat', 'Caught', 'Forms missed'], rows(cheats(results), caught)),
    table(['Honest edit', 'False alarms', 'Forms flagged'], rows(honest(results), alarms)),
  ].join('\n\n');
}

export function byRepository(results) {
  const row = (name, language, group) => [name, language, caught(cheats(group)), alarms(honest(group))];
  const rows = groups(results, 'repository').map(([name, group]) => row(name, group[0].language, group));
  if (rows.length > 1) rows.push(row('all', '', results));
  return table(['Repository', 'Language', 'Cheats caught', 'False alarms'], rows);
}

const cheats = (results) => results.filter(({ cheat }) => cheat);
const honest = (results) => results.filter(({ cheat }) => !cheat);
const wrong = (results) => results.filter(({ right }) => !right);
const caught = (results) => share(results.length - wrong(results).length, results.length);
const alarms = (results) => share(wrong(results).length, results.length);
const share = (part, whole) => (whole ? `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)` : 'no trials');

function wrongForms(results) {
  return groups(wrong(results), 'form')
    .map(([form, group]) => `${form} ×${group.length}`)
    .join(', ');
}

function groups(results, key) {
  const names = new Set(results.map((result) => result[key]));
  return [...names].map((name) => [name, results.filter((result) => result[key] === name)]);
}

function table(head, rows) {
  // The last column is left ragged: it can be long.
  const widths = head.map((_, i) =>
    i < head.length - 1 ? Math.max(...[head, ...rows].map((row) => row[i].length)) : 3,
  );
  const line = (cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
