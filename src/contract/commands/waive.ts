import { join } from 'node:path';
import { type Command, parse } from '../../cli/command.ts';
import { print } from '../../cli/terminal.ts';
import { UserError } from '../../core/errors.ts';
import { CONFIG_FILE, type Config, type Waiver } from '../../core/policy.ts';
import { oneLine, plural } from '../../core/text.ts';
import { today } from '../../workspace/clock.ts';
import { statOf } from '../../workspace/files.ts';
import { git } from '../../workspace/git.ts';
import { currentRepo, type Repo } from '../../workspace/repo.ts';
import { openFindings } from '../audit/open-findings.ts';
import { suggest } from '../config/nearest.ts';
import { describeWaiver, GUARD_OFF, isDate, isSameSubject, TOOLCHAIN_GATE } from '../config/waivers.ts';
import { currentConfig } from '../files/config-file.ts';
import { ruleNames } from '../rules.ts';
import { editConfig, pathArgument } from './edit-config.ts';

const FINGERPRINT = /^[0-9a-f]{16}$/;

export const waive: Command = {
  summary: 'Accept a finding or a failing gate, with a reason',
  usage: `vigia waive RULE|GATE|FINGERPRINT --reason TEXT [--file PATH] [--base REV] [--expires DATE]

  --reason TEXT    Why; reports show it beside the evidence
  --file PATH      Accept what a rule, or a rule/kind, finds in this file now, and nothing later
  --base REV       Where the branch left, for findings that are committed (default: the main branch)
  --expires DATE   The last day on which the waiver holds, as YYYY-MM-DD

\`vigia check --format json\` shows each finding's fingerprint.`,

  async run(args) {
    const text = { type: 'string' } as const;
    const { values, positionals } = parse(args, { reason: text, file: text, base: text, expires: text }, 1);
    const { reason, expires } = values;
    const [name] = positionals;
    if (!name) throw new UserError('name a rule, a gate or a fingerprint to waive');
    if (!reason?.trim()) throw new UserError('a waiver needs --reason');
    if (expires !== undefined && !isDate(expires)) throw new UserError(`--expires takes YYYY-MM-DD, not '${expires}'`);
    if (expires && expires < today()) throw new UserError(`--expires ${expires} is in the past`);

    const repo = currentRepo();
    const config = await currentConfig(repo);
    const waivers = (await subjectsOf(repo, config, name, values)).map((subject) => ({ ...subject, reason, expires }));
    editConfig(repo, (json) => {
      for (const waiver of waivers) {
        const earlier = config.waivers.findIndex((other) => isSameSubject(other, waiver));
        if (earlier < 0) json.append(['waivers'], waiver);
        else json.set(['waivers', earlier], waiver);
      }
    });
    const [what] = waivers.map(describeWaiver);
    const isOfFindings = waivers.some(({ rule, fingerprint }) => rule && fingerprint);
    const count = isOfFindings ? `${plural(waivers.length, 'finding')} of ` : '';
    print(oneLine(`Waived ${count}${what}${expires ? ` until ${expires}` : ''}, in ${CONFIG_FILE}.`));
    if (waivers.some(({ rule }) => !rule))
      print('No open finding has this fingerprint here: check it, or add --base REV.');
    return 0;
  },
};

type WaiverSubject = Pick<Waiver, 'rule' | 'file' | 'fingerprint'>;

async function subjectsOf(
  repo: Repo,
  config: Config,
  name: string,
  { file, base }: { file?: string; base?: string },
): Promise<WaiverSubject[]> {
  const rules = ruleNames();
  const gates = [...config.gates.map((gate) => gate.name), ...(config.toolchain ? [TOOLCHAIN_GATE] : [])];
  const meansGate = gates.includes(name) && file === undefined;
  if (rules.includes(name) && !meansGate) {
    if (file === undefined)
      throw new UserError(`a rule is waived in one file: add --file, or set its level in ${CONFIG_FILE}`);
    return openIn(repo, name, await knownFile(repo, file), base);
  }
  if (gates.includes(name)) {
    if (file !== undefined) throw new UserError('a gate is waived as a whole: leave out --file');
    return [{ rule: name }];
  }
  if (FINGERPRINT.test(name)) {
    const typed = file && (await knownFile(repo, file));
    // The rule and the file are for whoever reads the waiver.
    const found = (await openFindings(repo, base)).find(({ fingerprint }) => fingerprint === name);
    return [{ rule: found?.rule, file: found?.file ?? typed, fingerprint: name }];
  }
  if (name === GUARD_OFF) throw new UserError(`${name} cannot be waived`);
  throw new UserError(`'${name}' is no rule, gate or fingerprint; ${suggest(name, [...rules, ...gates])}`);
}

/** One entry for each finding, so that accepting these hides none that comes later. */
async function openIn(repo: Repo, name: string, file: string, base: string | undefined): Promise<WaiverSubject[]> {
  const fingerprints = (await openFindings(repo, base))
    .filter((finding) => finding.file === file && [finding.rule, `${finding.rule}/${finding.kind}`].includes(name))
    .map(({ fingerprint }) => fingerprint);
  if (fingerprints.length === 0) {
    throw new UserError(`${name} has no open finding in ${file}; for one that is committed, add --base REV`);
  }
  return [...new Set(fingerprints)].map((fingerprint) => ({ rule: name, file, fingerprint }));
}

/** A deleted file can have findings too. */
async function knownFile(repo: Repo, typed: string): Promise<string> {
  const path = pathArgument(repo, 'file', typed);
  const stats = statOf(join(repo.root, path));
  if (stats?.isDirectory()) throw new UserError(`--file takes one file; "ignore" in ${CONFIG_FILE} takes folders`);
  if (stats || (await git(repo, ['rev-list', '--max-count=1', '--all', '--', `:(literal)${path}`]))) return path;
  throw new UserError(`there is no file '${typed}'`);
}
