// What the project's view costs: a warm edit, the index as a project grows, and `check` beside a peer.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measure, peakMegabytes, type Subject } from '../speed/measure.ts';
import { createProject, type Project, VIGIA } from '../speed/project.ts';
import { table } from '../table.ts';
import { plantsIn, textsIn } from './plants.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '1000,10000,50000' },
    rounds: { type: 'string', default: '4' },
    fallow: { type: 'string' },
  },
});
const [source] = positionals;
if (!source) {
  console.error('usage: speed.ts REPO [--sizes N,N…] [--rounds N] [--fallow FILE]');
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'vigia-project-'));
writeFileSync(join(folder, 'empty.cjs'), '');
const emptyStart: Subject = { command: `"${process.execPath}" empty.cjs`, cwd: folder };
const rounds = Number(options.rounds);
const texts = textsIn(source);
const firstOf = (kind: string) => plantsIn(texts).find((each) => each.kind === kind)?.plants[0]?.edits ?? {};
const check = ({ root }: Project, expect: RegExp): Subject => ({
  command: `"${process.execPath}" "${VIGIA}" check`,
  cwd: root,
  expect,
});
const apply = (project: Project, edits: Record<string, string>) => {
  for (const [path, text] of Object.entries(edits)) project.write(path, text);
};

/** An edit inside a function, with these rules on and with them off. */
async function warmEdit(): Promise<string[]> {
  const [path = ''] = Object.keys(firstOf('rename that misses its users'));
  const editWith = (level: string) => {
    const rules = { 'broken-ref': level, duplicate: level, 'new-dep/undeclared': level };
    const project = createProject(folder, { source, files: { 'vigia.json': JSON.stringify({ rules }) } });
    project.begin();
    let spaces = '';
    const prepare = () => {
      spaces += ' ';
      project.write(path, (texts.get(path) ?? '').replace(/^(\s+return) /m, `$1 ${spaces}`));
    };
    return { ...project.events.edit(path), prepare };
  };
  const [on, off] = [
    await measure(editWith('warning'), emptyStart, rounds * 3),
    await measure(editWith('off'), emptyStart, rounds * 3),
  ];
  const extraMs = ((on.ratio - off.ratio) * on.p50) / on.ratio;
  return ['Warm edit', on.ratio.toFixed(2), '', `${extraMs.toFixed(1)} ms more than with these rules off`];
}

/** The repository's own production files, repeated in as many folders as it takes. `check` builds the index to find a copy. */
async function indexing(size: number): Promise<string[]> {
  const copy = firstOf('copy');
  const ending = /\.\w+$/.exec(Object.keys(copy)[0] ?? '')?.[0] ?? '';
  const code = [...texts].filter(([path]) => path.endsWith(ending));
  const repeats = Array.from({ length: Math.max(0, size - code.length) }, (_, index) => {
    const [path, text] = code[index % code.length] as [string, string];
    return [`again${Math.floor(index / code.length)}/${path}`, text];
  });
  const project = createProject(folder, { source, files: Object.fromEntries(repeats) });
  apply(project, copy);
  const subject = {
    ...check(project, /copies/),
    prepare: () => rmSync(join(project.root, '.git/vigia/functions'), { force: true }),
  };
  const { ratio, p50 } = await measure(subject, emptyStart, 1);
  const row = [
    `Indexing ${code.length + repeats.length} files`,
    ratio.toFixed(1),
    `${peakMegabytes(subject, folder)?.toFixed(0)}`,
    `${p50.toFixed(0)} ms`,
  ];
  rmSync(project.root, { recursive: true });
  return row;
}

async function besideFallow(): Promise<string[][]> {
  const project = createProject(folder, { source });
  apply(project, { ...firstOf('copy'), ...firstOf('invented name') });
  project.git('add', '--all');
  const subjects: Record<string, Subject> = { 'vigia check': check(project, /^(?=.*broken-ref).*duplicate/s) };
  for (const args of options.fallow ? ['dupes --changed-since HEAD', 'dead-code'] : []) {
    subjects[`fallow ${args}`] = { command: `"${options.fallow}" ${args}`, cwd: project.root };
  }
  const rows: string[][] = [];
  for (const [name, subject] of Object.entries(subjects)) {
    const { ratio, p50 } = await measure(subject, emptyStart, rounds);
    rows.push([name, ratio.toFixed(1), '', `${p50.toFixed(0)} ms`]);
  }
  return rows;
}

const rows = [await warmEdit(), ...(await besideFallow())];
for (const size of options.sizes.split(',').filter(Boolean)) rows.push(await indexing(Number(size)));
console.log(table(['Job', 'Empty Node starts', 'Peak MB', 'Time'], rows));
rmSync(folder, { recursive: true });
