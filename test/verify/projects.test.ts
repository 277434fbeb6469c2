import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, DEBIAN_JARS, describeWithRunners, RUNNERS } from './support.ts';

const vitestTest = (from, check) =>
  `import { expect, test } from 'vitest';\nimport { tax } from '${from}';\ntest('tax', () => {\n  ${check}\n});\n`;
const TAX = 'export function tax(net) {\n  return net * 2;\n}\n';
const VITEST = {
  'package.json': '{ "type": "module" }',
  'tax.js': TAX,
  'tax.test.js': vitestTest('./tax.js', 'expect(tax(2)).toBe(4);'),
};

/** A project that has only some of the installed packages. */
function projectWith(files, packages) {
  const project = createProject(files, { bare: true });
  mkdirSync(project.path('node_modules/@vitest'), { recursive: true });
  for (const name of packages) symlinkSync(join(RUNNERS, 'node_modules', name), project.path(`node_modules/${name}`));
  return project;
}

describeWithRunners('projects as they come', () => {
  test('a monorepo is run package by package, each with its own runner', () => {
    const project = projectWith(
      {
        'package.json': '{ "workspaces": ["packages/*"] }',
        'packages/money/package.json': '{ "name": "money", "type": "module", "main": "index.js" }',
        'packages/money/index.js': TAX,
        'packages/cart/package.json':
          '{ "type": "module", "scripts": { "test": "vitest" }, "dependencies": { "money": "*" } }',
        'packages/cart/cart.test.js': vitestTest('money', 'expect(tax(2)).toBe(4);'),
        'packages/mail/package.json': '{ "scripts": { "test": "jest" } }',
        'packages/mail/mail.js': 'exports.sent = 1;\n',
        'packages/mail/mail.test.js':
          "const { sent } = require('./mail.js');\ntest('sent', () => expect(sent).toBe(1));\n",
      },
      ['vitest', '@vitest/coverage-v8', 'jest'],
    );
    symlinkSync('../packages/money', project.path('node_modules/money'));
    project.change(
      'packages/money/index.js',
      '  return net * 2',
      '  if (net < 0) {\n    return 0;\n  }\n  return net * 2',
    );
    expect(project.vigia(['verify', '--list']).stdout).toBe('packages/cart/cart.test.js\n');
    expect(project.verify().found).toEqual(['uncovered packages/money/index.js:3']);
    project.change('packages/mail/mail.js', '1', '2');
    expect(project.verify().found).toEqual(['test-failed packages/mail/mail.test.js:2']);
  });

  test('a missing coverage provider is unknown until it is installed', () => {
    const project = projectWith(VITEST, ['vitest']);
    project.change('tax.js', 'net * 2', '2 * net');
    expect(project.verify()).toMatchObject({
      exit: 2,
      states: { tests: 'proven', coverage: 'unknown' },
      reasons: { coverage: '@vitest/coverage-v8 is not installed; run: npm install -D @vitest/coverage-v8@4.1.12' },
    });
    symlinkSync(join(RUNNERS, 'node_modules/@vitest/coverage-v8'), project.path('node_modules/@vitest/coverage-v8'));
    expect(project.verify().verdict).toBe('pass');
  });

  test("a project's floor for coverage fails nothing, and its odd file names are measured", () => {
    const config =
      'export default { test: { coverage: { thresholds: { lines: 100, functions: 100, autoUpdate: true } } } };\n';
    const file = 'app/(shop)/[id] é.js';
    const project = createProject({
      ...VITEST,
      'vitest.config.js': config,
      [file]: `${TAX}export function fee() {\n  return 1;\n}\n`,
      'tax.js': `export * from './${file}';\n`,
    });
    project.change(file, 'return 1', 'return 2');
    expect(project.verify()).toMatchObject({ verdict: 'warn', found: [`uncovered ${file}:5`] });
  });

  test('no snapshot is written', () => {
    const project = createProject(VITEST);
    project.change('tax.test.js', 'toBe(4)', 'toMatchSnapshot()');
    expect(project.verify().states.tests).toBe('violated');
  });

  test('an error between tests is a failure', () => {
    const project = createProject(VITEST);
    project.change('tax.js', '  return', "  Promise.reject(new Error('late'));\n  return");
    expect(project.verify().findings).toMatchObject([{ rule: 'test-failed', message: 'outside any test: late' }]);
  });

  test('end-to-end tests wait for --full', () => {
    const spec = "import { expect, test } from '@playwright/test';\ntest('pays', () => {\n  expect(1).toBe(2);\n});\n";
    const project = createProject({
      ...VITEST,
      'vitest.config.js': "export default { test: { exclude: ['e2e', 'node_modules'] } };\n",
      'playwright.config.js': "export default { testDir: 'e2e' };\n",
      'e2e/pay.spec.js': spec,
    });
    project.change('tax.js', 'net * 2', '2 * net');
    expect(project.verify()).toMatchObject({
      verdict: 'pass',
      notes: [{ message: '1 end-to-end test file left for --full' }],
    });
    expect(project.verify('--full').found).toEqual(['test-failed e2e/pay.spec.js:3']);
  });

  test("a Gradle module's tests count for the code of another", () => {
    const project = createProject({
      'settings.gradle': "include 'core', 'app'\n",
      'build.gradle': `subprojects {
        apply plugin: 'java'; apply plugin: 'jacoco'
        repositories { maven { url = uri('${DEBIAN_JARS}') } }
        jacoco { toolVersion = 'debian' }
        compileJava.options.release = 11
        dependencies { testImplementation 'junit:junit:4.x' }
        test { jacoco.includes = ['shop.*'] }
      }`,
      'app/build.gradle': "dependencies { implementation project(':core') }\n",
      'core/src/main/java/shop/Tax.java':
        'package shop;\npublic class Tax {\n  public static int of(int net) {\n    return net * 2;\n  }\n}\n',
      'app/src/test/java/shop/AppTest.java':
        'package shop;\npublic class AppTest {\n  @org.junit.Test public void adds() { org.junit.Assert.assertEquals(2, Tax.of(1)); }\n}\n',
    });
    project.change('core/src/main/java/shop/Tax.java', 'net * 2', '2 * net');
    expect(project.verify().states).toEqual({ tests: 'proven', coverage: 'proven' });
  }, 300_000);

  function editable(install) {
    const project = createProject({
      '.gitignore': '.venv\n',
      'pyproject.toml': '[project]\nname = "shop"\n',
      'lib/shop/__init__.py': 'def tax(net):\n    return net * 2\n',
    });
    execFileSync(join(RUNNERS, 'conda/bin/python'), [
      '-m',
      'venv',
      '--system-site-packages',
      '--without-pip',
      project.path('.venv'),
    ]);
    const version = readdirSync(project.path('.venv/lib')).find((name) => /^python3\.\d\d/.test(name));
    project.write({ [`.venv/lib/${version}/site-packages/shop.pth`]: install(project.path('lib')) });
    project.change('lib/shop/__init__.py', '2', '3');
    project.write({ 'tests/test_tax.py': 'from shop import tax\n\ndef test_tax():\n    assert tax(2) == 6\n' });
    return project;
  }

  test("an editable install is led to the copy's code", () => {
    expect(editable((folder) => `${folder}\n`).verify('--prove').states.proof).toBe('proven');
  });

  test('one that cannot be led there proves nothing', () => {
    const project = editable((folder) => `import sys; sys.path.insert(0, ${JSON.stringify(folder)})\n`);
    expect(project.verify('--prove')).toMatchObject({
      found: [],
      reasons: { proof: 'no proof: an editable install leads shop back to the real tree' },
    });
  });
});
