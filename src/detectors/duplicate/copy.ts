import type { Change, Check, Hit, Version } from '../../core/check.ts';
import type { Definition, FunctionBody } from '../../core/facts/modules.ts';
import type { Project } from '../../core/project.ts';
import { isMarkedGenerated } from '../../core/roles.ts';
import { roleOf } from '../../languages/roles.ts';
import { addedDefinitions } from './added.ts';

/** Code that is meant to stand alone or to stay as it was written, and files whose functions a router dictates. */
const STANDALONE =
  /(?:^|\/)(?:\.[^/]+|_*(?:scripts?|migrations?|migrate|plugins?|templates?|playgrounds?|samples?|demos?|docs?|docs_src|hack|compat|legacy|v\d+)_*)\/|^tools\/|\b(?:app|routes)\/(?:.*\/)?\+?(?:page|layout|route|loading|error)\.[jt]sx?$/i;

interface Original extends Definition {
  path: string;
}

export const copy: Check<'definitions'> = {
  rule: 'duplicate',
  kind: 'copy',
  severity: 'warning',
  why: 'A function that is pasted instead of imported has to be repaired twice, and the second is usually forgotten.',
  fix: 'Call the existing function, exporting or moving it if need be, and delete the copy.',
  roles: ['source'],
  needs: ['definitions'],
  readsProject: true,
  anchorAlone: true,

  async find(change) {
    const hits: Hit[] = [];
    for (const definition of addedDefinitions(change)) {
      const body = definition.body?.();
      const originals = body ? await originalsOf(definition, body, change) : [];
      if (body && originals.length > 0) hits.push(...hitFor(definition, body, originals, change));
    }
    return hits;
  },
};

function withBody(definitions: readonly Definition[] = [], { fingerprint }: FunctionBody): Definition[] {
  return definitions.filter(({ body }) => body?.()?.fingerprint === fingerprint);
}

/** The index only says where to look; the files themselves say what is there now. */
async function originalsOf({ line }: Definition, body: FunctionBody, change: Change): Promise<Original[]> {
  const { after, project, policy } = change;
  if (STANDALONE.test(after.path) || isMarkedGenerated(after.path, after.text)) return [];
  const isUsable = (path: string) =>
    path !== after.path &&
    !STANDALONE.test(path) &&
    roleOf(path, policy.config.tests) === 'source' &&
    project.buildOf(path) === project.buildOf(after.path) &&
    [...body.freeNames].every((name) => meansTheSame(name, path, after.path, project));
  const others = (await project.filesWithFunction(body.fingerprint)).filter(isUsable);
  const beside = withBody(after.whole().definitions, body).filter((other) => other.line !== line);
  return [
    ...beside.map((original) => ({ ...original, path: after.path })),
    ...others.flatMap((path) => withBody(project.definitionsAt(path), body).map((original) => ({ ...original, path }))),
  ];
}

/** The same text does something else where one of its names stands for something else. */
function meansTheSame(name: string, one: string, other: string, project: Project): boolean {
  const meaningIn = (path: string) => {
    const module = project.moduleAt(path);
    const reference = module?.references().find((each) => each.name === name);
    const target = reference && project.resolve(path, reference);
    const [home = path] = target?.kind === 'found' ? target.paths : [];
    return target?.folder ?? project.moduleAt(home)?.scope?.definitionOf(name);
  };
  const [first, second] = [meaningIn(one), meaningIn(other)];
  return first === undefined || second === undefined || first === second;
}

function hitFor({ name, line }: Definition, body: FunctionBody, originals: readonly Original[], change: Change): Hit[] {
  const files = [change, ...change.others()];
  const mayHold = ({ text }: Version) =>
    [name, ...originals.map((original) => original.name)].some((word) => text.includes(word));
  const copiesIn = (version: Version) => (mayHold(version) ? withBody(version.whole().definitions, body) : []);
  // It was moved or renamed, and had its twin before.
  if (files.some(({ before, after }) => copiesIn(before).length > copiesIn(after).length)) return [];
  if (copiesIn(change.before).length >= copiesIn(change.after).length) return [];

  const isOld = (original: Original) => {
    const file = files.find(({ after }) => after.path === original.path);
    return !file || copiesIn(file.before).some((old) => old.name === original.name);
  };
  const old = originals.find(isOld);
  const original =
    old ?? originals.find(({ path, line: at }) => (path === change.after.path ? at < line : path < change.after.path));
  if (!original) return [];
  const message = `${name} copies ${original.name} in ${original.path}:${original.line}`;
  // Two that were written together are more often meant to go their own ways.
  return [
    { line, anchor: name, message, severity: old ? undefined : 'review', tell: 'lasted', holders: [original.path] },
  ];
}
