import { CONFIG_FILE, type Policy } from '../../core/policy.ts';
import { isVendored } from '../../core/roles.ts';
import { today } from '../../workspace/clock.ts';
import { ignoredAmong } from '../../workspace/git.ts';
import { placeChecks, unapproved } from '../checks/places.ts';
import { isIgnored, levelOf, waiverOf } from '../config/waivers.ts';
import type { ContractInput } from './memory.ts';
import { approvalLine } from './notices.ts';

const WAY_OUT = 'Do not work around this; if it is needed, tell the person.';

/** Why a tool call must not go ahead. Only what would be an open error afterwards is denied, in plan mode or not. */
export async function denialFor({ repo, event, paths }: ContractInput, policy: Policy): Promise<string | undefined> {
  const { config } = policy;
  const checks = placeChecks.filter(
    (check) => check.active?.(policy) && (levelOf(config, check) ?? 'error') === 'error',
  );
  if (event.kind === 'before-build') {
    return checks.includes(unapproved) ? `stay in plan mode: ${approvalLine(policy)}. Ask them to.` : undefined;
  }
  if (paths.includes(CONFIG_FILE)) return `edit denied: ${CONFIG_FILE} is the person's to change. ${WAY_OUT}`;

  const objections = paths
    .filter((file) => !isVendored(file) && !isIgnored(config, file))
    .flatMap((file) =>
      checks.flatMap(({ rule, kind, objection }) => {
        const message = !waiverOf(config, { rule, kind, file }, today()) && objection(policy, file);
        return message ? { file, text: `edit denied (${rule}): ${file} — ${message}. ${WAY_OUT}` } : [];
      }),
    );
  if (objections.length === 0) return undefined;
  const ignored = await ignoredAmong(repo, paths);
  return objections.find(({ file }) => !ignored.has(file))?.text;
}
