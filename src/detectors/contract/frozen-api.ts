import type { Check, Hit } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Export } from '../../core/facts/modules.ts';
import { matchesAny } from '../../core/globs.ts';
import { clip, oneLine } from '../../core/text.ts';

const MAX_SIGNATURE = 38;

export const frozenApi: Check<'exports'> = {
  rule: 'frozen-api',
  kind: 'signature',
  severity: 'error',
  why: 'Code that this repository cannot see depends on what a frozen file exports. Bodies may change and exports may be added; a signature that changes or goes breaks its callers.',
  fix: 'Restore the signature. Add a new export beside it if callers need something else.',
  needs: ['exports'],
  active: ({ config }) => config.frozen.length > 0,
  concerns: ({ config }, path) => config.frozen.some(({ files }) => matchesAny(files, path)),

  find({ before, after, terms }) {
    const entry = terms.config.frozen.find(({ files }) => matchesAny(files, before.path));
    if (!entry || before.facts.exports.length === 0) return [];
    const moved = after.exists ? `moved from ${before.path}` : 'deleted';
    const hits =
      after.exists && after.path === before.path
        ? breaches(before.facts.exports, after.facts.exports)
        : [{ line: 1, anchor: '', message: `frozen file ${moved}` }];
    return hits.map((hit) => (entry.reason ? { ...hit, message: `${hit.message} (${entry.reason})` } : hit));
  },
};

function breaches(before: readonly Export[], after: readonly Export[]): Hit[] {
  const [old, now] = [groupBy(before, nameOf), groupBy(after, nameOf)];
  const mayBePassedOn = after.some(({ name }) => name.startsWith('*') && !old.has(name));
  // A member is not reported on top of its owner, nor where the owner's declaration is out of sight.
  const isInSight = (owner: string | undefined, side: typeof old) =>
    !owner ||
    side.get(owner)?.some(({ signature }) => signature) ||
    [...side.values()].flat().some((one) => one.owner === owner);

  const lost = [...old].flatMap(([name, overloads]) => {
    const successors = now.get(name) ?? [];
    if (successors.some(({ signature }) => !signature) || !isInSight(overloads[0]?.owner, now)) return [];
    const gained = lacking(successors, overloads);
    const gone =
      successors.length > 0
        ? lacking(overloads, successors).filter(({ signature }) => signature)
        : overloads.slice(0, 1);
    return gone.map((was): Hit => {
      const is = gained.shift();
      const anchor = `${name} ${was.signature?.key}`;
      if (is) return { line: is.line, anchor, message: `changed: ${contrast(was, is)}` };
      const message = `removed: ${describe(was)}`;
      return { line: was.line, anchor, message, severity: mayBePassedOn && !was.owner ? 'warning' : undefined };
    });
  });

  const imposed = after
    .filter((member) => member.required && !old.has(nameOf(member)) && isInSight(member.owner, old))
    .map((member) => ({
      line: member.line,
      anchor: nameOf(member),
      message: `new required member: ${describe(member)}`,
    }));
  return [...lost, ...imposed];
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

/** Both signatures; of long ones, only the words round the place where they part. */
function contrast(was: Export, is: Export): string {
  const [old, now] = [shown(was), shown(is)];
  if (old.length + now.length <= 2 * MAX_SIGNATURE) return `${old} → ${now}`;
  const [olds, nows] = [old.split(' '), now.split(' ')];
  const sharedWords = (one: string[], other: string[]) =>
    [...one, ''].findIndex((word, index) => word !== other[index]);
  const head = Math.max(0, sharedWords(olds, nows) - 1);
  const tail = Math.max(0, sharedWords(olds.slice(head + 1).reverse(), nows.slice(head + 1).reverse()) - 1);
  const cut = (words: string[]) =>
    clip(
      `${head > 0 ? '…' : ''}${words.slice(head, words.length - tail).join(' ')}${tail > 0 ? '…' : ''}`,
      MAX_SIGNATURE,
    );
  return `${head > 0 ? `${was.name} ` : ''}${cut(olds)} → ${cut(nows)}`;
}
