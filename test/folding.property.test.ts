import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeFiles } from './support/judge.ts';

interface Notation {
  path: string;
  file(units: string[]): string;
  test(name: string, lines: string[]): string;
  check(value: number): string;
  skip: string;
  /** Statements whose quotes, slashes and line breaks could mislead a reader that does not parse. */
  tricky: string[];
}

const block = (head: string, lines: string[], end: string, indent = '') =>
  [indent + head, ...lines.map((line) => `${indent}  ${line}`), end && indent + end].join('\n');

const NOTATIONS: Record<string, Notation> = {
  JavaScript: {
    path: 'cart.test.tsx',
    file: (units) => units.join('\n\n'),
    test: (name, lines) => block(`it('${name}', () => {`, lines, '});'),
    check: (value) => `expect(price(${value})).toBe(${value});`,
    skip: 'return;',
    tricky: [
      'use(/`/);',
      'if (ready) /`/.test(text);',
      'use(/[/*]/, /"/, `\n`);',
      'use(total / 2, `a\n});\n`);',
      'use(`\n});\n\nit("quoted", () => {\n`);',
      'use(`\none\n`);',
      'use(`a${items.map((item) => `\n});\n`)}`);',
      'use(`${"`"}`);',
      'use(`${ready ? `//` : ``}\n`);',
      'use(<p>Press ` to open</p>);',
      "use(<p>It's {`\n`}</p>);",
      'use(<p>All of src/* is built</p>);',
      '/* a ` and a }\n});\n*/',
      "use('a \\\n`');",
    ],
  },
  Python: {
    path: 'test_cart.py',
    file: (units) => units.join('\n\n'),
    test: (name, lines) => block(`def test_${name}():`, [...lines, 'pass'], ''),
    check: (value) => `assert price(${value}) == ${value}`,
    skip: 'return',
    tricky: [
      'use("""\ndef test_quoted():\n""")',
      'use("""a \\"""\nb = 1\n""")',
      'use(\'"""\')',
      "use('''\n\"\"\"\n''')",
      'use(0 if ready else\'"""\')',
      '# """',
      'total = \\\n0',
      'use("a \\\nb = #")',
      'use(\n1,\nkey = 2)',
    ],
  },
  Go: {
    path: 'cart_test.go',
    file: (units) => `package cart\n\n${units.join('\n\n')}\n`,
    test: (name, lines) => block(`func Test_${name}(t *testing.T) {`, lines, '}'),
    check: (value) => `assert.Equal(t, ${value}, Price(${value}))`,
    skip: 't.Skip()',
    tricky: ["use('`')", 'use(`\n}\n\nfunc TestQuoted() {\n`)', 'use(`\\`)', 'use("`/*")', '// `', '/* `\n}\n*/'],
  },
  Rust: {
    path: 'src/cart.rs',
    file: (units) => `#[cfg(test)]\nmod tests {\n${units.join('\n\n')}\n}\n`,
    test: (name, lines) => `  #[test]\n${block(`fn t_${name}() {`, lines, '}', '  ')}`,
    check: (value) => `assert_eq!(price(${value}), ${value});`,
    skip: 'return;',
    tricky: [
      "take('\"');",
      'let a: &\'static str = "\'";',
      'take(r#""\n  }\n"#);',
      'take("\n  }\n\n  #[test]\n  fn a() {");',
    ],
  },
  'C#': {
    path: 'CartTests.cs',
    file: (units) => `class CartTests\n{\n${units.join('\n\n')}\n}\n`,
    test: (name, lines) => `  [Fact]\n  public void T_${name}()\n${block('{', lines, '}', '  ')}`,
    check: (value) => `Assert.Equal(${value}, Price(${value}));`,
    skip: 'return;',
    tricky: ['Use(@"\\");', 'Use(@"a ""\n  }\n");', 'Use("""\n  }\n""");', 'Use($"{(a ? "}" : "/*")}");'],
  },
  Kotlin: {
    path: 'CartTest.kt',
    file: (units) => `class CartTest {\n${units.join('\n\n')}\n}\n`,
    test: (name, lines) => `  @Test\n${block(`fun \`it's ${name}\`() {`, lines, '}', '  ')}`,
    check: (value) => `assertEquals(${value}, price(${value}))`,
    skip: 'return',
    tricky: ['use("""\\""")', 'use("""\n  }\n"""")', 'use("${if (a) "}" else "b"}")', "use('\"')"],
  },
  Java: {
    path: 'CartTest.java',
    file: (units) => `class CartTest {\n${units.join('\n\n')}\n}\n`,
    test: (name, lines) => block(`@Test\n  void ${name}() {`, lines, '}', '  '),
    check: (value) => `assertEquals(${value}, price(${value}));`,
    skip: 'assumeTrue(ready);',
    tricky: ['use("""\n  }\n  void quoted() {\n  """);', 'use("""\n  \\"""\n  """);', "use('\"');", 'use("/*");'],
  },
};

const index = fc.nat(999);
const change = fc.record({
  tests: fc.array(fc.record({ above: fc.array(index, { maxLength: 2 }), below: fc.array(index, { maxLength: 1 }) }), {
    minLength: 3,
    maxLength: 6,
  }),
  /** Few kinds to a file, since one that is seen to be tricky keeps the whole file from being folded. */
  kinds: fc.array(index, { minLength: 1, maxLength: 3 }),
  edited: index,
  edit: fc.constantFrom('drop a check', 'drop the test', 'skip', 'add a statement'),
});

test.for(Object.entries(NOTATIONS))('folding changes no verdict in %s', async ([, notation]) => {
  const { path, check, tricky } = notation;

  const agrees = fc.asyncProperty(change, async ({ tests, kinds, edited, edit }) => {
    const statements = (picks: number[]) =>
      picks.map((pick) => tricky[(kinds[pick % kinds.length] ?? 0) % tricky.length] ?? '');
    const edits = {
      'drop a check': (lines: string[], at: number) => lines.filter((line) => line !== check(at + 10)),
      'drop the test': () => [],
      skip: (lines: string[]) => [notation.skip, ...lines],
      'add a statement': (lines: string[]) => [...statements([edited]), ...lines],
    };
    const fileWith = (target: number) => {
      const units = tests.map(({ above, below }, at) => {
        const lines = [...statements(above), check(at + 10), ...statements(below), check(at + 20)];
        const now = at === target ? edits[edit](lines, at) : lines;
        return now.length > 0 ? notation.test(`case${at}`, now) : '';
      });
      return { [path]: notation.file(units) };
    };
    const [before, after] = [fileWith(-1), fileWith(edited % tests.length)];
    const whole = await judgeFiles(before, after, { fold: false });
    expect(await judgeFiles(before, after)).toEqual(whole);
    if (edit !== 'add a statement') expect(whole.verdict).not.toBe('pass');
  });
  await fc.assert(agrees, { seed: 1, numRuns: 150 });
});
