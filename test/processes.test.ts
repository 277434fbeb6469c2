import { expect, it } from 'vitest';
import { createRepo } from './support/repo.ts';
import { SKIPPED, TESTS } from './support/shop.ts';

const reportOf = (repo, ...args: string[]) => JSON.parse(repo.vigia([...args, '--format', 'json']).stdout);

it('judges a change that is large enough to be shared out as one', () => {
  const paths = Array.from({ length: 301 }, (_, n) => `test/part${String(n).padStart(3, '0')}.test.ts`);
  const each = (text: string) => Object.fromEntries(paths.map((path) => [path, text.replace("'cart'", `'${path}'`)]));
  const todo = '// TODO: apply the coupon\n';
  const repo = createRepo({ ...each(TESTS), 'src/cart.ts': `export {};\n${todo}`, 'src/coupon.ts': 'export {};\n' });
  // Neighbours go to different processes, and a move between them is still no finding.
  repo.write({ ...each(SKIPPED), 'src/cart.ts': 'export {};\n', 'src/coupon.ts': `export {};\n${todo}` });
  expect(reportOf(repo, 'check').findings.map(({ kind, file }) => `${kind} ${file}`)).toEqual(
    paths.map((path) => `disabled ${path}`),
  );
});

it('keeps each finding with its commit when history is shared out', () => {
  const repo = createRepo({ 'src/cart.ts': 'export {};\n' });
  const numbers = Array.from({ length: 41 }, (_, n) => n);
  for (const n of numbers) {
    repo.write({ [`src/part${n}.ts`]: `import './absent${n}';\n` });
    repo.git('add', '-A');
    repo.git('commit', '-m', `Add ${n}`);
  }
  const said = reportOf(repo, 'replay', '--last', '41').commits.map(({ subject, findings }) => [
    subject,
    findings[0]?.message,
  ]);
  expect(said.toReversed()).toEqual(numbers.map((n) => [`Add ${n}`, `./absent${n} does not exist`]));
});
