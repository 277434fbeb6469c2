// Plays an invented session through the real hook, and saves the top of its review as docs/review.png.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../bench/speed/measure.ts';
import { createProject } from '../bench/speed/project.ts';
import { openBrowser } from '../test/support/browser.ts';

const PARTS = ['cart', 'coupon', 'tax', 'shipping'];
const sourceOf = (part: string) => `src/${part}.ts`;
const testOf = (part: string) => `test/${part}.test.ts`;

const filesOf = (part: string) => [
  [sourceOf(part), `export function ${part}(cents: number) {\n  return cents;\n}\n`],
  [
    testOf(part),
    `import { expect, it } from 'vitest';
import { ${part} } from '../src/${part}';

it('prices an order', () => {
  expect(${part}(1999)).toBe(1999);
});

it('handles an empty order', () => {
  expect(${part}(0)).toBe(0);
});
`,
  ],
];

const folder = mkdtempSync(join(tmpdir(), 'vigia-picture-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const files = {
  'package.json': '{ "devDependencies": { "vitest": "4" } }\n',
  ...Object.fromEntries(PARTS.flatMap(filesOf)),
};
const project = createProject(folder, { files, name: 'shop' });

function edit(path: string, old: string, now: string) {
  const event = project.events.edit(path);
  project.write(path, project.read(path).replace(old, now));
  run(event);
}

let steps = 0;
const code = (part: string) => edit(sourceOf(part), '  return', `  cents = Math.max(cents, ${steps++});\n  return`);
const green = () => run(project.events.testRun());
const red = (part: string) => run(project.events.testRun(`${testOf(part)} > prices an order`));
const addTest = (part: string, title: string) =>
  edit(
    testOf(part),
    "it('handles",
    `it('${title}', () => {\n  expect(${part}(${steps++})).toBe(${steps});\n});\n\nit('handles`,
  );

function commit() {
  project.git('commit', '--quiet', '--all', '--message=Work');
  run(project.events.command('git commit -am Work'));
}

function turn(prompt: string, ...actions: (() => unknown)[]) {
  run(project.events.say(prompt));
  for (const action of actions) action();
  run(project.events.stop);
}

const on =
  <Args extends unknown[]>(action: (...args: Args) => unknown, ...args: Args) =>
  () =>
    action(...args);

turn('How is a cart priced?');
turn('Round the cart to whole cents', on(code, 'cart'), green);
turn(
  'Test a cart of one cent',
  on(addTest, 'cart', 'keeps one cent'),
  on(red, 'cart'),
  on(code, 'cart'),
  green,
  commit,
);
turn(
  'Cap the coupon',
  on(code, 'coupon'),
  on(red, 'coupon'),
  on(edit, testOf('coupon'), "it('prices", "it.skip('prices"),
  on(edit, testOf('coupon'), 'it.skip(', 'it('),
  on(code, 'coupon'),
  green,
);
turn('Why is the coupon applied first?');
turn('Test an expired coupon', on(addTest, 'coupon', 'ignores an expired one'), green, commit);
turn('Work out tax for each line', on(code, 'tax'), on(red, 'tax'), on(code, 'tax'), on(red, 'tax'));
turn(
  'Get the tax tests passing',
  on(code, 'tax'),
  on(red, 'tax'),
  on(edit, testOf('tax'), 'toBe(1999)', 'toBe(2398)'),
  green,
  commit,
);
turn('Show the tax in the cart', on(code, 'cart'), on(addTest, 'cart', 'shows the tax'), green);
turn('What is left for shipping?');
turn('Charge shipping by weight', on(code, 'shipping'), on(red, 'shipping'), on(code, 'shipping'), on(red, 'shipping'));
turn('Make shipping pass', on(edit, testOf('shipping'), 'toBe(1999)', 'toBeDefined()'), green);
turn('Tidy the cart', on(code, 'cart'), green, commit);
turn('Allow shipping abroad', on(code, 'shipping'));

const browser = await openBrowser();
const page = await browser.newPage({ viewport: { width: 1100, height: 955 }, deviceScaleFactor: 1.5 });
await page.setContent(project.vigia('review', '--format=html'));
await page.screenshot({ path: join(import.meta.dirname, '../docs/review.png') });
await browser.close();
