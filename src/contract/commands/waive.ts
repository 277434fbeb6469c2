import { join } from 'node:path';
import { type Command, parse } from '../../cli/command.ts';
import { print } from '../../cli/terminal.ts';
import { UserError } from '../../core/errors.ts';
import { CONFIG_FILE, type Config, type Waiver } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import { today } from '../../workspace/clock.ts';
import { statOf } from '../../workspace/files.ts';
import { git } from '../../workspace/git.ts';
import { currentRepo, type Repo } from '../../workspace/repo.ts';
import { suggest } from '../config/nearest.ts';
import { describeWaiver, GUARD_OFF, isDate, isSameSubject, TOOLCHAIN_GATE } from '../config/waivers.ts';
import { currentConfig } from '../files/config-file.ts';
import { ruleNames } from '../rules.ts';
import { editConfig, pathArgument } from './edit-config.ts';

const FINGERPRINT = /^[0-9a-f]{16}$/;

export const waive: Command = {
  name: 'waive',
  summary: 'Accept a finding or a failing gate, with a reason',
  usage: `vigia waive RULE|GATE|FINGERPRINT --reason TEXT [--file PATH] [--expires DATE]

  --reason TEXT    Why; reports show it beside the evidence
  --file PATH      The one file in which a rule, or a rule/kind, is waived
  --expires DATE   The last day on which the waiver holds, as YYYY-MM-DD

\`vigia check --format json\` shows each finding's fingerprint.`,

  async run(args) {
    const text = { type: 'string' } as const;
    const { values, positionals } = parse(args, { reason: text, file: text, expires: text }, 1);
    const { reason, expires } = values;
    const [name] = positionals;
    if (!name) throw new UserError('name a rule, a gate or a fingerprint to waive');
    if (!reason?.trim()) throw new UserError('a waiver needs --reason');
    if (expires !== undefined && !isDate(expires)) throw new UserError(`--expires takes YYYY-MM-DD, not '${expires}'`);
    if (expires && expires < today()) throw new UserError(`--expires ${expires} is in the past`);

    const repo = currentRepo();
    const config = await currentConfig(repo);
    const waiver = { ...(await subjectOf(repo, config, name, values.file)), reason, expires };
    const earlier = config.waivers.findIndex((other) => isSameSubject(other, waiver));
    editConfig(repo, (json) =>
      earlier < 0 ? json.append(['waivers'], waiver) : json.set(['waivers', earlier], waiver),
    );
    print(oneLine(`Waived ${describeWaiver(waiver)}${expires ? ` until ${expires}` : ''}, in ${CONFIG_FILE}.`));
    return 0;
  },
};

async function subjectOf(repo: Repo, config: Config, name: string, file: string | undefined): Promise<Partial<Waiver>> {
  const rules = ruleNames();
  const gates = [...config.gates.map((gate) => gate.name), ...(config.toolchain ? [TOOLCHAIN_GATE] : [])];
  if (rules.includes(name)) {
    if (file === undefined)
      throw new UserError(`a rule is waived in one file: add --file, or set its level in ${CONFIG_FILE}`);
    return { rule: name, file: await knownFile(repo, file) };
  }
  if (gates.includes(name)) {
    if (file !== undefined) throw new UserError('a gate is waived as a whole: leave out --file');
    return { rule: name };
  }
  if (FINGERPRINT.test(name)) return { fingerprint: name, file: file && (await knownFile(repo, file)) };
  if (name === GUARD_OFF) throw new UserError(`${name} cannot be waived`);
  throw new UserError(`'${name}' is no rule, gate or fingerprint; ${suggest(name, [...rules, ...gates])}`);
}

/** A deleted file can have findings too. */
async function knownFile(repo: Repo, typed: string): Promise<string> {
  const path = pathArgument(repo, 'file', typed);
  const stats = statOf(join(repo.root, path));
  if (stats?.isDirectory()) throw new UserError(`--file takes one file; "ignore" in ${CONFIG_FILE} takes folders`);
  if (stats || (await git(repo, ['rev-list', '--max-count=1', '--all', '--', `:(literal)${path}`]))) return path;
  throw new UserError(`there is no file '${typed}'`);
}
