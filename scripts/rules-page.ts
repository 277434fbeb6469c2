import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { catalog, type Example, exampleOf, nameOf, SUMMARIES } from '../src/commands/explain/catalog.ts';
import type { Rule } from '../src/contract/rules.ts';
import { examples } from './examples.ts';

// test/rules-page.test.ts compares the page with the committed file, and rewrites that when run with -u.

const INTRODUCTION = `<!-- Generated from the checks, the corpus and scripts/rules-page.md by \`npx vitest run test/rules-page.test.ts -u\`. -->

# Rules

An error (\`E\`) is a reproducible fact; a warning (\`W\`) is an inference or a heads-up. Every rule judges the change,
so whatever was there before is silent, and no comment in the code can silence a finding. \`vigia explain RULE/KIND\` shows
any kind's example in full, and what to do about it. See also [A finding is wrong](wrong-finding.md).`;

export function rulesPage(): string {
  const rules = [...catalog()];
  const shown = examples();
  const rows = rules.map(([rule]) => `| [\`${rule}\`](#${rule}) | ${SUMMARIES[rule]} |`);
  const sections = rules.flatMap(([rule, kinds]) => [`## ${rule}`, ...section(kinds, shown)]);
  const limits = readFileSync(join(import.meta.dirname, 'rules-page.md'), 'utf8');
  return [INTRODUCTION, ['| Rule | Fires when |', '|---|---|', ...rows].join('\n'), ...sections, limits].join('\n\n');
}

/** A rule's kinds, and the first one's example in full. */
function section(kinds: readonly Rule[], shown: Record<string, Example>): string[] {
  const entries = kinds.map((kind) => {
    const example = exampleOf(kind, shown);
    if (!example) throw new Error(`the corpus has no case in which ${nameOf(kind)} fires`);
    return { ...kind, ...example };
  });
  const rows = entries.map(({ kind, severity, about, why }) => row(`\`${kind}\``, severity, about, why));
  const table = [row('Kind', 'Level', 'Example', 'Why'), '|---|---|---|---|', ...rows].join('\n');
  return [table, ...entries.slice(0, 1).flatMap(inFull)];
}

function row(...cells: string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function inFull({ lines, fix }: Rule & Example): string[] {
  // An example may hold a fence of its own.
  const fence = lines.some((line) => line.includes('```')) ? '````' : '```';
  const block = [
    fence + (lines[0]?.startsWith('$') ? 'console' : 'diff'),
    ...lines.map((line) => line.trimEnd()),
    fence,
  ];
  return [block.join('\n'), `What to do: ${fix}`];
}
