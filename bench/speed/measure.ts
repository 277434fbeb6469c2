import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Bench } from 'tinybench';
import { present } from '../present.ts';

const RUNS_PER_ROUND = 5;

/** A command to time. */
export interface Subject {
  command: string;
  cwd: string;
  input?: string | (() => string);
  env?: NodeJS.ProcessEnv;
  /** What it must print. */
  expect?: RegExp;
  /** Runs before each run, untimed. */
  prepare?(): void;
}

/** Runs a command as a client does, through `sh`, and fails if it does not say what it should. */
export function run({ command, cwd, input, env, expect }: Subject): string {
  // Extra certificates add 40 ms to any start of Node, which would flatter every ratio.
  const environment = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env };
  const { stdout } = spawnSync('sh', ['-c', command], {
    cwd,
    input: typeof input === 'function' ? input() : input,
    env: environment,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (expect && !expect.test(stdout))
    throw new Error(`expected ${expect} from ${command}, got: ${stdout.slice(0, 500)}`);
  return stdout;
}

/** Alternates short rounds of the subject and the reference, so that both meet the same machine. */
export async function measure(subject: Subject, reference: Subject, rounds: number) {
  const samples = { subject: [] as number[], reference: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    const warmup = round === 0;
    const bench = new Bench({
      time: 0,
      iterations: RUNS_PER_ROUND,
      warmup,
      warmupTime: 0,
      warmupIterations: 4,
      retainSamples: true,
      throws: true,
    });
    bench.add('subject', () => run(subject), { async: false, beforeEach: subject.prepare });
    bench.add('reference', () => run(reference), { async: false });
    for (const { name, result } of await bench.run()) {
      if (result.state !== 'completed') throw new Error(`${name} was not measured`);
      samples[name as keyof typeof samples].push(...present(result.latency.samples));
    }
  }
  const p50 = percentile(samples.subject, 0.5);
  return { ratio: p50 / percentile(samples.reference, 0.5), p50, p95: percentile(samples.subject, 0.95) };
}

function percentile(samples: number[], share: number): number {
  return present(samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1]);
}

/** The peak resident memory of one more run, for a command that runs on Node. */
export function peakMegabytes(subject: Subject, folder: string): number | undefined {
  const [probe, result] = [join(folder, 'probe.cjs'), join(folder, 'peak')];
  const report = `require('fs').writeFileSync(${JSON.stringify(result)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on('exit', () => ${report});`);
  rmSync(result, { force: true });
  subject.prepare?.();
  // The installed command clears the variable that loads the probe.
  const command = subject.command.replace(' NODE_OPTIONS', '');
  run({ ...subject, command, env: { ...subject.env, NODE_OPTIONS: `--require "${probe}"` } });
  return existsSync(result) ? Number(readFileSync(result, 'utf8')) / 1024 : undefined;
}
