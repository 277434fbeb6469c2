// Times the installed hook command, as a whole process, beside an empty Node script. See docs/performance.md.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measure, peakMegabytes } from './speed/measure.ts';
import { hookRows, peerRows } from './speed/rows.ts';
import { commandRows, scaleRows } from './speed/scale.ts';

const HARD_BUDGET_MS = { warm: 200, cold: 400 };
const MEMORY_BUDGET_MB = 100;

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    rounds: { type: 'string', default: '6' },
    repo: { type: 'string', multiple: true, default: [] },
    scale: { type: 'boolean' },
  },
});

const folder = mkdtempSync(join(tmpdir(), 'vigia-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
writeFileSync(join(folder, 'empty.cjs'), '');
const empty = { command: `"${process.execPath}" empty.cjs`, cwd: folder };

const slowRows = options.scale ? [...commandRows(folder), ...scaleRows(folder, options.repo)] : [];
const rows = [...hookRows(folder, options.repo), ...peerRows(folder), ...slowRows];
console.log(`Node ${process.version}\n`);
console.log('| Path | × empty Node | Target | p50 ms | p95 ms | Peak MB |\n|---|--:|--:|--:|--:|--:|');

for (const { name, target = '', budget, setUp } of rows.filter((row) => row.name.match(options.only))) {
  const subject = setUp();
  const { ratio, p50, p95 } = await measure(subject, empty, Number(options.rounds));
  const megabytes = peakMegabytes(subject, folder);
  const cells = [name, ratio.toFixed(2), target, p50.toFixed(0), p95.toFixed(0), megabytes?.toFixed(0) ?? ''];
  console.log(`| ${cells.join(' | ')} |`);

  if (budget && (p95 > HARD_BUDGET_MS[budget] || (megabytes ?? 0) > MEMORY_BUDGET_MB)) {
    console.error(`Over the hard budget of ${HARD_BUDGET_MS[budget]} ms and ${MEMORY_BUDGET_MB} MB: ${name}`);
    process.exitCode = 1;
  }
}
