import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createRepo } from '../support/repo.ts';
import { atWork } from '../support/shop.ts';

const FILES = ['test/money.test.ts', 'test/text.test.ts'];
const SOURCE = 'src/shop.ts';
/** The last is not in the first commit. */
const CHECKS = [
  ['rounds a half up', 'round(2.5)', '3'],
  ['adds the tax', 'gross(100, "DE")', '119'],
  ['makes a slug', 'slug("Blue Mug")', '"blue-mug"'],
  ['shortens long names', 'shorten("Teapot", 3)', '"Tea"'],
  ['counts the stock', 'stock([4, 7])', '11'],
];
const NAMES = CHECKS.map(([, call]) => call.split('(')[0]);
const code = (value) => NAMES.map((name) => `export const ${name} = (...all) => all.at(${value});\n`).join('');

/** `tests` says of each test that the file holds whether it is exact. */
function render(tests) {
  const bodies = [...tests].map(([index, isExact]) => {
    const [title, call, value] = CHECKS[index];
    return `it('${title}', () => {\n  expect(${call}).${isExact ? `toBe(${value})` : 'toBeDefined()'};\n});\n`;
  });
  return [
    `import { ${NAMES.join(', ')} } from '../src/shop';\n`,
    "it('loads', () => expect(round).toBeTypeOf('function'));\n",
    ...bodies,
  ].join('\n');
}

const EDITS = {
  add: (tests, test) => tests.set(test, true),
  remove: (tests, test) => tests.delete(test),
  loosen: (tests, test) => tests.has(test) && tests.set(test, false),
};

const step = fc.record({
  kind: fc.constantFrom('move', 'move', 'add', 'remove', 'loosen', 'loosen', 'code'),
  file: fc.nat(FILES.length - 1),
  test: fc.constantFrom(0, 0, 0, 2, 4),
});

/** A test is moved in two edits. */
const expanded = ({ kind, file, test }) =>
  kind === 'move'
    ? [
        { kind: 'add', file: 1 - file, test },
        { kind: 'remove', file, test },
      ]
    : { kind, file, test };

const steps = fc.array(step, { minLength: 6, maxLength: 9 }).map((script) => script.flatMap(expanded));

it('after each edit, the hook has the errors that judging everything afresh gives', { timeout: 180_000 }, () => {
  const property = fc.property(steps, (script) => {
    const held = [0, 2].map((first) => new Map([first, first + 1].map((test) => [test, true])));
    const files = Object.fromEntries(FILES.map((path, file) => [path, render(held[file])]));
    const { repo, agent } = atWork(createRepo({ ...files, [SOURCE]: code(0) }));
    let isCodeChanged = false;

    for (const { kind, file, test } of script) {
      if (kind === 'code') {
        isCodeChanged = !isCodeChanged;
        agent.change(SOURCE, () => code(Number(isCodeChanged)));
      } else {
        EDITS[kind](held[file], test);
        agent.change(FILES[file], () => render(held[file]));
      }
      // While code has changed, a removed test is an error only for the person.
      if (isCodeChanged) continue;

      const { findings } = JSON.parse(repo.vigia(['list', '--format=json']).stdout);
      const open = Number(/(\d+) error/.exec(repo.vigia(['statusline']).stdout)?.[1] ?? 0);
      expect(open).toBe(findings.filter(({ severity }) => severity === 'error').length);
    }
  });
  fc.assert(property, { seed: 2027, numRuns: 12 });
});
