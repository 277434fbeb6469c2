import type { Change, Hit, Version } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Module, Reference, Target } from '../../core/facts/modules.ts';
import type { Project } from '../../core/project.ts';
import { isMarkedGenerated } from '../../core/roles.ts';
import { wordsIn } from '../../core/words.ts';
import { keyOf, keysIn, type Lack, lookupIn, newReferences } from './lookup.ts';

/** Where builds and generators put what they make. */
const BUILT =
  /generated|codegen|wasm|[._](?:gen|pb2?|version)\b|_pb2_|\/\.\w|\b(?:gen|dist|build|out|target|pkg-\w+|node_modules)\//i;
const COMPILED = /\.(?:[cm]?jsx?|d\.ts)$/;
/** Sources from which a build makes code, or which it compiles with it. */
const OTHER_SOURCES =
  /\.(?:proto|thrift|graphql|avsc|xsd|wsdl|g4|y|templ|qtpl|pyx|kt|groovy|scala|aidl|in|vm|ftl|template)$/;

/** The references that a change adds, and that lead nowhere. */
export async function unresolved(change: Change<'module'>, wanted: Lack): Promise<Hit[]> {
  const { after, project } = change;
  const { lackOf } = lookupIn(project);
  const lackFrom = (path: string, reference: Reference) => {
    const target = project.resolve(path, reference);
    // A name that is in scope without an import may come from the language itself.
    const isUnsure = target.kind === 'found' ? target.isGuess : reference.isImplicit;
    return isUnsure ? undefined : lackOf(target, reference);
  };
  const subjectOf = (reference: Reference) => (wanted === 'module' ? reference.specifier : keyOf(reference));

  const hits: Hit[] = [];
  for (const [anchor, [reference]] of groupBy(candidates(change), subjectOf)) {
    change.tick();
    if (!reference || lackFrom(after.path, reference) !== wanted || wasBroken(change, reference, lackFrom)) continue;
    const target = project.resolve(after.path, reference);
    if ((await isBuilt(target, reference, change)) || (await isSupplied(change, reference, wanted, lackFrom))) continue;
    const holders = holdersOf(target, reference, change);
    hits.push({ line: reference.line, anchor, message: describe(reference, wanted), tell: 'moved-on', holders });
  }
  return hits;
}

/** The files in which the agent may be about to supply a name, or has just taken it away. */
function holdersOf(target: Target, { name, isQualifier }: Reference, change: Change): string[] {
  const former = change.others().flatMap(({ before, after }) => (name && before.text.includes(name) ? after.path : []));
  // No other file can supply an import that was forgotten.
  const isExpected = target.kind === 'found' && !isQualifier;
  return [...new Set([...former, ...(isExpected ? target.paths : [])])].filter((path) => path !== change.after.path);
}

type LackFrom = (path: string, reference: Reference) => Lack | undefined;

function candidates({ before, after }: Change<'module'>): Reference[] {
  const all = () => after.whole().module?.references() ?? [];
  const isRequired = ({ need }: Reference) => need === 'required';
  if (before.path !== after.path) return all().filter(isRequired);
  const added = newReferences(before, after);
  // An import that goes may leave its name undefined in a part that did not change.
  const lostImport = !after.facts.module.scope && newReferences(after, before).some(({ name }) => name === undefined);
  const known = lostImport ? keysIn(before.whole().module) : undefined;
  return [...(known ? all().filter((reference) => !known.has(keyOf(reference))) : added)].filter(isRequired);
}

function wasBroken({ before, after }: Change, reference: Reference, lackFrom: LackFrom): boolean {
  const wasThere = keysIn(before.whole().module).has(keyOf(reference));
  return wasThere && (before.path === after.path || lackFrom(before.path, reference) !== undefined);
}

/** What a build makes may be missing, or out of date. */
async function isBuilt(
  target: Target,
  { specifier, isImplicit }: Reference,
  { after, project }: Change,
): Promise<boolean> {
  if (target.kind !== 'found')
    return BUILT.test(specifier) || wouldBeIgnored(target.wouldBe ?? [], after.path, project);
  if (isImplicit && target.folder !== undefined) return false;
  const isGenerated = (path: string) => isMarkedGenerated(path, project.read(path) ?? '');
  const maybeModule = target.wouldBe?.some((path) => /_pb2|_version/.test(path));
  return (
    Boolean(maybeModule) ||
    target.paths.every(isGenerated) ||
    project.ignoresAny([...target.paths, ...(target.wouldBe ?? [])])
  );
}

/** Where git ignores every compiled twin, the importer's included, that it would ignore this one's says nothing. */
async function wouldBeIgnored(paths: readonly string[], importer: string, project: Project): Promise<boolean> {
  if (!(await project.ignoresAny(paths))) return false;
  const isCompiled = (path: string) => COMPILED.test(path) && !COMPILED.test(importer);
  const ignoresTwins = await project.ignoresAny([importer.replace(/\.\w+$/, '.js')]);
  return !ignoresTwins || project.ignoresAny(paths.filter((path) => !isCompiled(path)));
}

/** What older code relies on in the same way is supplied by something that cannot be seen from here. */
async function isSupplied(change: Change, reference: Reference, lack: Lack, lackFrom: LackFrom): Promise<boolean> {
  const { after, project } = change;
  if (wasTakenAway(change, reference)) return false;
  if (reference.isImplicit && hasUnseenSiblings(change, lackFrom)) return true;
  const word =
    (lack === 'name' && reference.name) || (wordsIn(reference.specifier.replace(/\.[cm]?[jt]sx?$/, '')).at(-1) ?? '');
  const paths = reference.isImplicit
    ? project.siblingsOf(after.path).filter((path) => project.read(path)?.includes(word))
    : (await project.filesWith(word)).map(({ path }) => path);
  const isMadeFromOthers = /^[A-Z]/.test(word) && paths.some((path) => OTHER_SOURCES.test(path));
  if (isMadeFromOthers) return true;

  const files = [change, ...change.others()];
  const placeOf = (path: string, each: Reference) => JSON.stringify(project.resolve(path, each));
  const reliesOnIt = (path: string, module: Module | undefined) => {
    change.tick();
    return module
      ?.references()
      .some(
        (other) =>
          (lack === 'module' || other.name === reference.name) &&
          placeOf(path, other) === placeOf(after.path, reference) &&
          lackFrom(path, other) === lack,
      );
  };
  const changed = new Set(files.map((file) => file.after.path));
  return (
    files.some(({ before }) => before.text.includes(word) && reliesOnIt(before.path, before.whole().module)) ||
    paths.some((path) => !changed.has(path) && reliesOnIt(path, project.moduleAt(path)))
  );
}

/** A file that already used names which are nowhere to be found is built with files that are not here. */
function hasUnseenSiblings(change: Change, lackFrom: LackFrom): boolean {
  const { path, whole } = change.before;
  const implicit = (whole().module?.references() ?? []).filter(
    ({ isImplicit, need }) => isImplicit && need === 'required',
  );
  return implicit.some((reference) => lackFrom(path, reference) && !wasTakenAway(change, reference));
}

/** Then the older code is broken as well. */
function wasTakenAway(change: Change, reference: Reference): boolean {
  const { project } = change;
  const target = project.resolve(change.after.path, reference);
  const { leadsTo } = lookupIn(project);
  const hadIt = ({ path, whole }: Version) =>
    target.wouldBe?.includes(path) ||
    target.kind === 'missing' ||
    whole()
      .module?.names()
      .has(reference.name ?? '');
  return [change, ...change.others()].some(
    ({ before }) => before.exists && leadsTo(target, before.path) && hadIt(before),
  );
}

function describe({ specifier, name, isImplicit }: Reference, lack: Lack): string {
  if (lack === 'module') return `${specifier} does not exist`;
  if (isImplicit && specifier === '.') return `${name} is neither defined nor imported`;
  return name === 'default' ? `${specifier} has no default export` : `${specifier} has no ${name}`;
}
