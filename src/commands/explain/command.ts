import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import wrapAnsi from 'wrap-ansi';
import { type Command, parse } from '../../cli/command.ts';
import { paint, print } from '../../cli/terminal.ts';
import { suggest } from '../../contract/config/nearest.ts';
import type { Rule } from '../../contract/rules.ts';
import { UserError } from '../../core/errors.ts';
import { oneLine } from '../../core/text.ts';
import { catalog, type Example, exampleOf, nameOf, SUMMARIES } from './catalog.ts';

const WIDTH = 80;
const COLOURS = { '+': 'green', '-': 'red', '=': 'dim' } as const;

export const explain: Command = {
  summary: 'Say why a rule exists, with an example and what to do',
  usage: `vigia explain [RULE | RULE/KIND]

Without a rule, lists them all.`,

  async run(args) {
    const [name] = parse(args, {}, 1).positionals;
    print(...(name === undefined ? overview() : explanation(name)));
    return 0;
  },
};

function overview(): string[] {
  const rows = [...catalog()].flatMap(([rule, kinds]) => {
    const listed = kinds.length > 1 ? wrap(kinds.map(({ kind }) => kind).join(', '), 13) : [];
    return [`${paint('bold', rule.padEnd(12))} ${SUMMARIES[rule]}`, ...listed.map((line) => paint('dim', line))];
  });
  return [...rows, '', 'For one of them: vigia explain RULE, or RULE/KIND'];
}

function explanation(name: string): string[] {
  const all = [...catalog().values()].flat();
  const kinds = all.filter((kind) => kind.rule === name || nameOf(kind) === name);
  if (kinds.length === 0) {
    const names = [...catalog().keys(), ...all.map(nameOf)];
    throw new UserError(`unknown rule '${oneLine(name)}'; ${suggest(name, names)}`);
  }
  // The build takes these from the corpus, which is not installed.
  const examples = JSON.parse(readFileSync(join(__dirname, 'examples.json'), 'utf8'));
  return kinds.flatMap((kind) => ['', ...section(kind, exampleOf(kind, examples))]).slice(1);
}

function section(kind: Rule, example: Example | undefined): string[] {
  const shown = example ? [...wrap(`Example: ${example.about}`, 2), '', ...example.lines.map(coloured), ''] : [];
  return [
    `${paint('bold', nameOf(kind))} (${kind.severity})`,
    '',
    ...wrap(kind.why, 2),
    '',
    ...shown,
    ...wrap(`What to do: ${kind.fix}`, 2),
  ];
}

function coloured(line: string): string {
  const colour = COLOURS[line[0] as keyof typeof COLOURS];
  return `    ${colour ? paint(colour, line) : line}`.trimEnd();
}

function wrap(text: string, indent: number): string[] {
  return wrapAnsi(text, WIDTH - indent)
    .split('\n')
    .map((line) => ' '.repeat(indent) + line);
}
