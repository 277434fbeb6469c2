import { expect, it } from 'vitest';
import { readCorpus } from '../scripts/corpus.ts';
import { STAGED } from '../scripts/examples.ts';
import { rulesPage } from '../scripts/rules-page.ts';
import { catalog, nameOf } from '../src/commands/explain/catalog.ts';

const cases = readCorpus();
const kinds = [...catalog().values()].flat().filter(({ rule }) => !(rule in STAGED));

it('keeps docs/rules.md up to date', async () => {
  await expect(rulesPage()).toMatchFileSnapshot('../docs/rules.md');
});

it.each(kinds.map(nameOf))('has a case in which %s fires, and one in which it is silent', (kind) => {
  const own = cases.filter(({ name }) => name.replaceAll('\\', '/').startsWith(`${kind}/`));
  expect(own.flatMap(({ findings }) => findings.map(nameOf))).toContain(kind);
  expect(own.filter(({ findings }) => findings.length === 0)).not.toEqual([]);
});
