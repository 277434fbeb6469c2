import { join } from 'node:path';
import { showProgress } from '../../cli/terminal.ts';
import type { Config, Gate } from '../../core/policy.ts';
import { baseName, clip, oneLine } from '../../core/text.ts';
import type { Comparison } from '../../engine/whole-change.ts';
import type { GateRow } from '../../report/build.ts';
import { digest } from '../../runners/digest.ts';
import { isAgentShell } from '../../workspace/agent-shell.ts';
import { today } from '../../workspace/clock.ts';
import { exists, type Repo } from '../../workspace/repo.ts';
import { CHANGED, gateScript } from '../config/gate-script.ts';
import { TOOLCHAIN_GATE, waiverOf } from '../config/waivers.ts';
import { recordStamp, removeRecord, writeRecord } from '../files/records.ts';
import { toolchainDrift } from '../files/toolchain.ts';

type Outcome = Pick<GateRow, 'state' | 'reason'> & { output?: string };

const MISPLACED = `${CHANGED} is inside a quoted string; make it a word of its own, in the command or in a \`sh -c\` script`;

/** Runs the declared gates, one after the other, since they may share a build folder. */
export async function runGates(repo: Repo, config: Config, change: Comparison): Promise<GateRow[]> {
  const rows: GateRow[] = [];
  const add = (name: string, { state, reason }: Outcome) => {
    const waived = state === 'violated' || state === 'unknown' ? waiverOf(config, { rule: name }, today()) : null;
    rows.push({ name, state, reason, waived });
  };
  if (config.toolchain) {
    const drift = await toolchainDrift(config.toolchain, change.after);
    const reason = [...drift.slice(0, 2), 'run: vigia sync'].join('\n');
    add(TOOLCHAIN_GATE, drift.length > 0 ? { state: 'violated', reason } : { state: 'proven', reason: null });
  }
  for (const gate of config.gates) add(gate.name, await runGate(repo, gate, change.paths));
  if (config.events.includes('gate')) announce(repo, rows);
  return rows;
}

/** The names of the gates that fail now on one of these tests. */
export async function gatesFailingOn(repo: Repo, { gates }: Config, tests: readonly string[]): Promise<string[]> {
  // Java's runners name a test file by its class.
  const names = tests.map((path) => baseName(path).replace(/\.\w+$/, ''));
  const failing: string[] = [];
  for (const gate of gates) {
    const { state, output = '' } = await runGate(repo, gate, tests);
    const isAboutThem = names.some((name) => output.includes(name) || gate.run.includes(name));
    if (state === 'violated' && isAboutThem) failing.push(gate.name);
  }
  return failing;
}

async function runGate(repo: Repo, { name, run, timeout }: Gate, paths: readonly string[]): Promise<Outcome> {
  const script = gateScript(run);
  if (script === undefined) return { state: 'unknown', reason: MISPLACED };
  const takesFiles = run.includes(CHANGED);
  if (takesFiles && paths.length === 0) return { state: 'not_applicable', reason: 'nothing changed' };
  const files = takesFiles ? paths.filter((path) => exists(join(repo.root, path))) : [];
  const args = files.map((path) => (path.startsWith('-') ? `./${path}` : path));

  const { runShell } = await import('../../workspace/shell.ts');
  showProgress(`Running gate ${oneLine(name)}…`);
  const { exit, obstacle, output } = await runShell(script, args, repo.root, timeout);
  showProgress('');
  if (obstacle) return { state: 'unknown', reason: clip(oneLine(obstacle), 200) };
  if (exit === 0) return { state: 'proven', reason: null };
  const lines = digest(output.replaceAll(`${repo.root}/`, ''));
  return { state: 'violated', reason: lines.join('\n') || `exit ${exit}, with no output`, output };
}

/** Leaves word for the sessions at work here. An agent that ran the gates itself has seen the result. */
function announce(repo: Repo, rows: readonly GateRow[]): void {
  const failed = rows.filter(({ state, waived }) => state === 'violated' && !waived);
  if (failed.length > 0 && !isAgentShell()) {
    writeRecord(repo, 'failures', { gates: failed.map(({ name, reason }) => ({ name, reason: reason ?? '' })) });
  } else if (recordStamp(repo, 'failures')) removeRecord(repo, 'failures');
}
