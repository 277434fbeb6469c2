import type { Check, Hit } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Export } from '../../core/facts/modules.ts';
import { matchesAny } from '../../core/globs.ts';
import { clip, oneLine } from '../../core/text.ts';

const MAX_SIGNATURE = 38;
const CONTEXT = 9;

export const frozenApi: Check<'exports'> = {
  rule: 'frozen-api',
  kind: 'signature',
  severity: 'error',
  why: 'Code that this repository cannot see depends on what a frozen file exports. Bodies may change and exports may be added; a signature that changes or goes breaks its callers.',
  fix: 'Restore the signature. Add a new export beside it if callers need something else.',
  needs: ['exports'],
  active: ({ config }) => config.frozen.length > 0,
  concerns: ({ config }, path) => config.frozen.some(({ files }) => matchesAny(files, path)),

  find({ before, after, policy }) {
    const entry = policy.config.frozen.find(({ files }) => matchesAny(files, before.path));
    if (!entry || before.facts.exports.length === 0) return [];
    const moved = after.exists ? `moved from ${before.path}` : 'deleted';
    const hits =
      after.exists && after.path === before.path
        ? breaches(before.facts.exports, after.facts.exports)
        : [{ line: 1, anchor: '', about: [before.path], message: `frozen file ${moved}` }];
    return hits.map((hit) => (entry.reason ? { ...hit, message: `${hit.message} (${entry.reason})` } : hit));
  },
};

function breaches(before: readonly Export[], after: readonly Export[]): Hit[] {
  const [old, now] = [groupBy(before, nameOf), groupBy(after, nameOf)];
  const mayBePassedOn = after.some(({ name }) => name.startsWith('*') && !old.has(name));
  // A member is not reported on top of its owner, nor where the owner's declaration is out of sight.
  const [wasInSight, isInSight] = [ownersInSight(before), ownersInSight(after)];

  const lost = [...old].flatMap(([name, overloads]) => {
    const successors = now.get(name) ?? [];
    if (successors.some(({ signature }) => !signature) || !isInSight.has(overloads[0]?.owner)) return [];
    const gained = lacking(successors, overloads);
    const gone =
      successors.length > 0
        ? lacking(overloads, successors).filter(({ signature }) => signature)
        : overloads.slice(0, 1);
    return gone.map((was): Hit => {
      const is = gained.shift();
      const anchor = `${name} ${was.signature?.key}`;
      if (is) return { line: is.line, anchor, about: [name], message: `changed: ${contrast(was, is)}` };
      const message = `removed: ${describe(was)}`;
      return {
        line: was.line,
        anchor,
        about: [name],
        message,
        severity: mayBePassedOn && !was.owner ? 'warning' : undefined,
      };
    });
  });

  const imposed = after
    .filter((member) => member.required && !old.has(nameOf(member)) && wasInSight.has(member.owner))
    .map((member) => ({
      line: member.line,
      anchor: nameOf(member),
      message: `new required member: ${describe(member)}`,
    }));
  return [...lost, ...imposed];
}

function ownersInSight(exports: readonly Export[]): Set<string | undefined> {
  return new Set([undefined, ...exports.filter(({ signature }) => signature).map(nameOf)]);
}

function lacking(from: readonly Export[], other: readonly Export[]): Export[] {
  return from.filter(({ signature }) => !other.some((candidate) => candidate.signature?.key === signature?.key));
}

function nameOf({ owner, name }: Export): string {
  return owner ? `${owner}.${name}` : name;
}

function describe(entry: Export): string {
  return `${clip(shown(entry), 2 * MAX_SIGNATURE - 20)}${entry.owner ? ` in ${entry.owner}` : ''}`;
}

/** On one line, without comments. */
function shown({ name, signature }: Export): string {
  const code = (signature?.text ?? name).replace(/\/\*[\s\S]*?\*\/|\s\/\/.*/g, ' ');
  return oneLine(code).replace(/([([<]) |,? ([)\]])/g, '$1$2');
}

/** Both signatures; of long ones, only what is round the place where they part. */
function contrast(was: Export, is: Export): string {
  const [old, now] = [shown(was), shown(is)];
  if (old.length + now.length <= 2 * MAX_SIGNATURE) return `${old} → ${now}`;
  let [head, tail] = [0, 0];
  while (head < old.length && old[head] === now[head]) head++;
  while (head + tail < Math.min(old.length, now.length) && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [from, dropped] = [Math.max(0, head - CONTEXT), Math.max(0, tail - CONTEXT)];
  const cut = (text: string) =>
    clip(`${from > 0 ? '…' : ''}${text.slice(from, text.length - dropped)}${dropped > 0 ? '…' : ''}`, MAX_SIGNATURE);
  return `${from > 0 ? `${was.name} ` : ''}${cut(old)} → ${cut(now)}`;
}
