import { type Command, parse } from '../../cli/command.ts';
import { paint, print } from '../../cli/terminal.ts';
import { surplus } from '../../core/collections.ts';
import { messageOf, UserError } from '../../core/errors.ts';
import { CONFIG_FILE } from '../../core/policy.ts';
import { normalize, oneLine } from '../../core/text.ts';
import { currentRepo, type Repo } from '../../workspace/repo.ts';
import { currentConfig } from '../files/config-file.ts';
import { carryOut, type Plan } from '../migrate/plan.ts';
import { STEPS, type Step, UPKEEP } from '../migrate/steps.ts';
import { editConfig } from './edit-config.ts';

export const migrate: Command = {
  summary: 'Bring the pre-commit check, CI job and AGENTS.md up to date',
  usage: `vigia migrate [--dry-run]

  --dry-run   Show the lines that would be added, and change nothing

Changes no line of yours. The last step that was applied is kept as "profile" in ${CONFIG_FILE}.`,

  async run(args) {
    const dryRun = parse(args, { 'dry-run': { type: 'boolean' } }).values['dry-run'] ?? false;
    const repo = currentRepo();
    const { profile = 0 } = await currentConfig(repo);
    if (profile > STEPS.length) {
      throw new UserError(`this repository is at profile ${profile}, and this Vigía knows ${STEPS.length}; upgrade it`);
    }

    for (const [index, step] of [...STEPS.entries()].slice(profile)) {
      const failure = `step ${index + 1} (${step.title}) failed, so the profile stays at ${index}`;
      const plan = await attempt(repo, step, dryRun, failure);
      if (!dryRun) editConfig(repo, (json) => json.set(['profile'], index + 1));
      print(...describe(`${index + 1}. ${step.title}`, plan, dryRun));
    }
    for (const step of UPKEEP) {
      const plan = await attempt(repo, step, dryRun, `${step.title.toLowerCase()} was not set up`);
      if (plan.write || plan.advice) print(...describe(step.title, plan, dryRun));
    }

    if (profile === STEPS.length) print(`Up to date, at profile ${profile}.`);
    else print(dryRun ? 'Nothing was changed.' : `Now at profile ${STEPS.length}. Review the changes and commit them.`);
    return 0;
  },
};

async function attempt(repo: Repo, step: Step, dryRun: boolean, failure: string): Promise<Plan> {
  try {
    const plan = await step.plan(repo);
    if (!dryRun) carryOut(repo, plan);
    return plan;
  } catch (error) {
    throw new UserError(`${failure}: ${messageOf(error)}`);
  }
}

function describe(title: string, { write, advice }: Plan, dryRun: boolean): string[] {
  const warning = advice ? [`   ${paint('yellow', '!')} ${oneLine(advice)}`] : [];
  if (!write) return [`${title}: nothing to add`, ...warning];
  const [creates, adds] = dryRun ? ['would create', 'would add to'] : ['created', 'added to'];
  const linesOf = (text = '') => normalize(text).trimEnd().split('\n');
  const added = dryRun ? surplus(linesOf(write.after), linesOf(write.before), String) : [];
  return [
    `${title}: ${write.before === undefined ? creates : adds} ${oneLine(write.path)}`,
    ...added.map((line) => paint('green', `   + ${line}`)),
    ...warning,
  ];
}
