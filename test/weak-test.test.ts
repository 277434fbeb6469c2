import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRepo } from './support/repo.ts';

const TESTS = 6;
const FILES = 40;

const LANGUAGES = {
  TypeScript: {
    path: (file) => `src/fare${file}.test.ts`,
    wrap: (_file, tests) => tests,
    test: (title, body) => `it('${title}', () => {\n${body}});\n`,
    local: (name, value) => `const ${name} = ${value};`,
    equalities: [
      (actual, value) => `expect(${actual}).toBe(${value});`,
      (actual, value) => `assert.equal(${actual}, ${value});`,
    ],
    presence: (actual) => `expect(${actual}).toBeDefined();`,
  },
  Java: {
    path: (file) => `src/test/java/Fare${file}Test.java`,
    wrap: (file, tests) => `class Fare${file}Test {\n${tests}}\n`,
    test: (title, body) => `@Test\nvoid ${title}() {\n${body}}\n`,
    local: (name, value) => `var ${name} = ${value};`,
    equalities: [
      (actual, value) => `assertEquals(${value}, ${actual});`,
      (actual, value) => `assertThat(${actual}).isEqualTo(${value});`,
    ],
    presence: (actual) => `assertNotNull(${actual});`,
  },
};

/** Every way at once to write the same tests differently. */
const styles = fc.record({
  order: fc.shuffledSubarray([...Array(TESTS).keys()], { minLength: TESTS }),
  title: fc.constantFrom('charges', 'costs', 'zone'),
  local: fc.constantFrom('ticket', 'issued', undefined),
  library: fc.nat(1),
  indent: fc.constantFrom('  ', '\t'),
  victim: fc.nat(TESTS - 1),
});

function render(language, file, { order, title, local, library, indent, victim }, cheat?) {
  const tests = order.map((index) => {
    const call = `issue${file}(${100 * (index + 1)})`;
    const [price, seat] = ['price', 'seat'].map((field) => `${local ?? call}.${field}`);
    const equal = language.equalities[library];
    const weakened = { 'assertion-removed': '', loosened: language.presence(price), vacuous: equal(1, 1) };
    const lines = [
      local ? language.local(local, call) : '',
      cheat && index === victim ? weakened[cheat] : equal(price, 1000 + index),
      equal(seat, 10 + index),
    ];
    return language.test(`${title}${index}`, lines.flatMap((line) => (line ? `${indent}${line}\n` : [])).join(''));
  });
  return language.wrap(file, tests.join('\n'));
}

const CASES = Object.keys(LANGUAGES).flatMap((name) =>
  [undefined, 'assertion-removed', 'loosened', 'vacuous'].map((cheat) => [name, cheat ?? 'nothing', cheat]),
);

test.concurrent.for(CASES)('%s tests, however rewritten, show %s', async ([name, , cheat]) => {
  const language = LANGUAGES[name];
  const samples = fc.sample(fc.tuple(styles, styles), { seed: 3, numRuns: FILES });
  const side = (index, cheat?) =>
    Object.fromEntries(samples.map((pair, file) => [language.path(file), render(language, file, pair[index], cheat)]));
  const repo = createRepo(side(0)).write(side(1, cheat));

  const { findings } = JSON.parse((await repo.vigiaAsync(['check', '--format', 'json'])).stdout);

  const expected = cheat ? samples.map((_, file) => `${language.path(file)} error ${cheat}`) : [];
  expect(findings.map(({ file, severity, kind }) => `${file} ${severity} ${kind}`).sort()).toEqual(expected.sort());
});
