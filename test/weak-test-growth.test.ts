import { expect, test } from 'vitest';
import { judgeFiles } from './support/judge.ts';

type Line = (index: number) => string;

const lines = (count: number, line: Line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
const oneTest = (count: number, line: Line) => `it('prices', () => {\n${lines(count, line)}});\n`;
const manyTests = (count: number, title: string, line: Line) =>
  lines(count, (index) => `it('${title} ${index}', () => {\n${line(index)}\n});`);

const exact: Line = (index) => `expect(fare${index}(${index})).toBe(${index});`;
const other: Line = (index) => `expect(seat${index}.name).toContain('row${index}');`;

const CHANGES: Record<string, (count: number) => [string, string]> = {
  'replaced assertions': (count) => [oneTest(count, exact), oneTest(count, other)],
  'assertions of which half are replaced': (count) => [
    oneTest(count, exact),
    oneTest(count, (index) => (index % 2 ? exact : other)(index)),
  ],
  'loosened assertions on one subject': (count) => [
    oneTest(count, (index) => `expect(meter.value).toBe(${index});`),
    oneTest(count - 1, (index) => `expect(meter.value).toBeGreaterThan(${index}.5);`),
  ],
  'replaced tests': (count) => [manyTests(count, 'charges', exact), manyTests(count, 'seats', other)],
};

async function cpuTime([before, after]: [string, string]): Promise<number> {
  const start = process.cpuUsage();
  const { findings, review, gates } = await judgeFiles({ 'fare.test.ts': before }, { 'fare.test.ts': after });
  const { user } = process.cpuUsage(start);
  expect(gates.filter(({ state }) => state === 'unknown')).toEqual([]);
  expect(findings.length + review.length).toBeGreaterThan(0);
  return user;
}

test.for(Object.entries(CHANGES))('ten times the %s cost under twenty times as much', async ([, change]) => {
  let tenSmall = 0;
  for (let run = 0; run < 10; run++) tenSmall += await cpuTime(change(300));
  expect(await cpuTime(change(3000))).toBeLessThan(2 * tenSmall);
});
