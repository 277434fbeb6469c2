import { describe, expect, test } from 'vitest';
import { createProject, DEBIAN_JARS, describeWithRunners, mavenRepository } from './support.ts';

// Each project has a function that doubles, with a test that expects 4 of it, and an unrelated test that always fails.

function script(manifest, header, check, exported = 'export function tax') {
  const isCommon = exported !== 'export function tax';
  const take = (name) =>
    isCommon ? `const { ${name} } = require('../src/${name}.js');` : `import { ${name} } from '../src/${name}.js';`;
  const suite = (name, call, value) =>
    `${header}\n${take(name)}\ndescribe('cart', () => {\n  test('adds ${name}', () => {\n    ${check(call, value)}\n  });\n});\n`;
  const source = (name) => `${exported.replace('tax', name).replace('tax', name)}(net) {\n  return net * 2;\n}\n`;
  return {
    files: () => ({
      'package.json': JSON.stringify(manifest),
      'src/tax.js': source('tax'),
      'src/other.js': source('other'),
      'test/tax.test.js': suite('tax', 'tax(2)', 4),
      'test/other.test.js': suite('other', 'other(2)', 5),
    }),
    code: 'src/tax.js',
    failure: { place: 'test/tax.test.js:5', name: 'cart > adds tax' },
    branch: ['  if (net < 0) {\n    throw new Error();\n  }\n  return', 3],
  };
}

const expects = (call, value) => `expect(${call}).toBe(${value});`;

const javaTest = (name, value) =>
  `package shop;\nimport org.junit.jupiter.api.*;\nclass ${name}Test {\n  @Test void addsTax() {\n    Assertions.assertEquals(${value}, ${name}.tax(2));\n  }\n}\n`;
const javaClass = (name) => `package shop;\nclass ${name} {\n  static int tax(int net) {\n  return net * 2;\n  }\n}\n`;
const java = (build) => ({
  files: () => ({
    ...build(),
    'src/main/java/shop/Tax.java': javaClass('Tax'),
    'src/main/java/shop/Other.java': javaClass('Other'),
    'src/test/java/shop/TaxTest.java': javaTest('Tax', 4),
    'src/test/java/shop/OtherTest.java': javaTest('Other', 5),
  }),
  code: 'src/main/java/shop/Tax.java',
  failure: { place: 'src/test/java/shop/TaxTest.java:5', name: 'TaxTest > addsTax' },
  branch: ['  if (net < 0) {\n    throw new Error();\n  }\n  return', 5],
});
const plugin = (name, version) =>
  `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
const goTest = (name, value) =>
  `package ${name}\nimport "testing"\nfunc TestTax(t *testing.T) {\n  if got := Tax(2); got != ${value} {\n    t.Errorf("got %d", got)\n  }\n}\n`;

const PROJECTS = {
  vitest: script(
    { type: 'module', scripts: { test: 'vitest' } },
    "import { describe, expect, test } from 'vitest';",
    expects,
  ),
  jest: script({ devDependencies: { jest: '30' } }, '', expects, 'exports.tax = function tax'),
  node: script(
    { type: 'module' },
    "import { describe, test } from 'node:test'; import assert from 'node:assert';",
    (call, value) => `assert.equal(${call}, ${value});`,
  ),
  bun: script({}, "import { describe, expect, test } from 'bun:test';", expects),
  pytest: {
    files: () => ({
      'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = ["src"]\n[tool.coverage.report]\nfail_under = 100\n',
      'src/tax.py': 'def tax(net):\n  return net * 2\n',
      'src/other.py': 'def other(net):\n  return net * 2\n',
      'tests/test_tax.py': 'from tax import tax\n\nclass TestCart:\n  def test_tax(self):\n    assert tax(2) == 4\n',
      'tests/test_other.py': 'from other import other\n\ndef test_other():\n  assert other(2) == 5\n',
    }),
    code: 'src/tax.py',
    failure: { place: 'tests/test_tax.py:5', name: 'TestCart > test_tax' },
    branch: ['  if net < 0:\n    raise ValueError()\n  return', 3],
  },
  go: {
    files: () => ({
      'go.mod': 'module example.com/shop\n\ngo 1.22\n',
      'tax/tax.go': 'package tax\nfunc Tax(net int) int {\n  return net * 2\n}\n',
      'other/other.go': 'package other\nfunc Tax(net int) int {\n  return net * 2\n}\n',
      'tax/tax_test.go': goTest('tax', 4),
      'other/other_test.go': goTest('other', 5),
    }),
    code: 'tax/tax.go',
    failure: { place: 'tax/tax_test.go:5', name: 'TestTax' },
    branch: ['  if net < 0 {\n    panic(net)\n  }\n  return', 4],
  },
  maven: {
    ...java(() => ({
      '.mvn/maven.config': `--offline\n-Dmaven.repo.local=${mavenRepository()}\n`,
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
        <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
        <dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId><version>debian</version></dependency></dependencies>
        <build><plugins>${plugin('resources', '3.3.0')}${plugin('compiler', '3.10.1')}${plugin('surefire', '2.22.3')}</plugins></build></project>`,
    })),
    // Debian has no JaCoCo plugin for Maven.
    lacksCoverage: 'JaCoCo is not installed; run: mvn org.jacoco:jacoco-maven-plugin:help',
  },
  gradle: java(() => ({
    'settings.gradle': "rootProject.name = 'shop'\n",
    'build.gradle': `plugins { id 'java'; id 'jacoco' }
      repositories { maven { url = uri('${DEBIAN_JARS}') } }
      jacoco { toolVersion = 'debian' }
      compileJava.options.release = 11
      dependencies { testImplementation 'org.junit.jupiter:junit-jupiter-engine:debian', 'org.junit.platform:junit-platform-launcher:debian' }
      test { useJUnitPlatform(); jacoco.includes = ['shop.*'] }`,
  })),
};

describeWithRunners('each runner', () => {
  describe.each(Object.entries(PROJECTS))(
    '%s',
    { timeout: 300_000 },
    (_name, { files, code, failure, branch, lacksCoverage }) => {
      test('names the test that a change breaks, its place and the cause, and runs no other', () => {
        const project = createProject(files());
        project.change(code, 'net * 2', 'net * 3');
        const { found, findings, exit } = project.verify();
        expect(found).toEqual([`test-failed ${failure.place}`]);
        expect(findings[0].message).toMatch(new RegExp(`^${failure.name}: .*6`));
        expect(exit).toBe(1);
      });

      test('finds the changed line that no test ran', () => {
        const project = createProject(files());
        project.change(code, '  return', branch[0]);
        const { found, states, reasons } = project.verify();
        expect(states).toEqual({ tests: 'proven', coverage: lacksCoverage ? 'unknown' : 'violated' });
        if (lacksCoverage) expect(reasons.coverage).toBe(lacksCoverage);
        else expect(found).toEqual([`uncovered ${code}:${branch[1]}`]);
      });

      test('fails on code that does not load', () => {
        const project = createProject(files());
        project.change(code, 'net * 2', 'net * * ) 2');
        const { findings, states } = project.verify();
        expect(states.tests).toBe('violated');
        expect(findings.map(({ message }) => message)).toEqual([
          expect.stringMatching(/Syntax|syntax|expected|[pP]arse|illegal start/),
        ]);
      });

      test('proves a fix, and shows what the rewritten test used to expect', () => {
        const project = createProject(files());
        const [file] = failure.place.split(':');
        project.change(code, 'net * 2', 'net * 3');
        project.change(file, '4', '6');
        const { states, review } = project.verify('--prove');
        expect(states).toMatchObject({ tests: 'proven', proof: 'proven' });
        expect(review).toMatchObject([{ kind: 'old-test-fails', file }]);
      });
    },
  );
});
