import { join } from 'node:path';
import { showProgress } from '../../cli/terminal.ts';
import type { Config, Gate } from '../../core/policy.ts';
import { clip, oneLine } from '../../core/text.ts';
import type { Comparison } from '../../engine/whole-change.ts';
import type { GateRow } from '../../report/build.ts';
import { digest } from '../../runners/digest.ts';
import { isAgentShell } from '../../workspace/agent-shell.ts';
import { today } from '../../workspace/clock.ts';
import { exists, type Repo } from '../../workspace/repo.ts';
import { TOOLCHAIN_GATE, waiverOf } from '../config/waivers.ts';
import { recordStamp, removeRecord, writeRecord } from '../files/records.ts';
import { toolchainDrift } from '../files/toolchain.ts';

type Outcome = Pick<GateRow, 'state' | 'reason'>;

/** With any quotes that were put round it, which would undo its own. */
const CHANGED = /(["']?)\{changed\}\1/g;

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
  for (const gate of config.gates) {
    showProgress(`Running gate ${oneLine(gate.name)}…`);
    add(gate.name, await runGate(repo, gate, change.paths));
    showProgress('');
  }
  if (config.events.includes('gate')) announce(repo, rows);
  return rows;
}

async function runGate(repo: Repo, { run, timeout }: Gate, paths: readonly string[]): Promise<Outcome> {
  const script = run.replace(CHANGED, '"$@"');
  const files = script === run ? [] : paths.filter((path) => exists(join(repo.root, path)));
  if (script !== run && paths.length === 0) return { state: 'not_applicable', reason: 'nothing changed' };
  const { runShell } = await import('../../workspace/shell.ts');
  const args = files.map((path) => (path.startsWith('-') ? `./${path}` : path));
  const { exit, obstacle, output } = await runShell(script, args, repo.root, timeout);
  if (obstacle) return { state: 'unknown', reason: clip(oneLine(obstacle), 200) };
  if (exit === 0) return { state: 'proven', reason: null };
  const lines = digest(output.replaceAll(`${repo.root}/`, ''));
  return { state: 'violated', reason: lines.join('\n') || `exit ${exit}, with no output` };
}

/** Leaves word for the sessions at work here. An agent that ran the gates itself has seen the result. */
function announce(repo: Repo, rows: readonly GateRow[]): void {
  const failed = rows.filter(({ state, waived }) => state === 'violated' && !waived);
  if (failed.length > 0 && !isAgentShell()) {
    writeRecord(repo, 'failures', { gates: failed.map(({ name, reason }) => ({ name, reason: reason ?? '' })) });
  } else if (recordStamp(repo, 'failures')) removeRecord(repo, 'failures');
}
