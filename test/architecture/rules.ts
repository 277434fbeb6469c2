import { isBuiltin } from 'node:module';
import type { Source } from './sources.ts';

interface Layer {
  /** No Node, no process and no clock: the same input gives the same output. */
  pure?: true;
  /** Folders and files under `src/`, besides the common ones and the layer itself. */
  imports: string[];
}

const COMMON = ['core', 'languages/roles.ts', 'detectors/rules.ts'];
const CHECKING = ['parsers', 'languages', 'runners', 'detectors', 'project', 'engine'];
const CONTRACT = ['contract', 'contract/config', 'contract/checks'];
const COMMAND = [...CHECKING, ...CONTRACT, 'protocol', 'session', 'clients', 'workspace', 'report', 'cli'];

/** What each folder may import. A file belongs to the longest name that fits it. */
const LAYERS: Record<string, Layer> = {
  core: { pure: true, imports: [] },
  parsers: { imports: [] },
  languages: { pure: true, imports: ['parsers', 'runners'] },
  runners: { pure: true, imports: [] },
  detectors: { pure: true, imports: ['runners', 'contract/checks'] },
  protocol: { pure: true, imports: [] },
  clients: { pure: true, imports: [] },
  session: { pure: true, imports: ['protocol', 'runners', 'detectors'] },
  'observer/compare': { pure: true, imports: [] },
  'contract/config': { pure: true, imports: [] },
  'contract/checks': { pure: true, imports: ['contract/config', 'detectors'] },
  cli: { imports: [] },
  workspace: { imports: ['session', 'protocol'] },
  project: { imports: ['languages', 'runners', 'workspace'] },
  engine: { imports: [...CHECKING, 'contract/config', 'protocol', 'workspace'] },
  report: { imports: [...CHECKING, ...CONTRACT, 'protocol', 'cli'] },
  contract: { imports: [...COMMAND, 'setup'] },
  observer: { imports: ['observer/compare', ...CONTRACT, 'session', 'workspace', 'cli'] },
  setup: { imports: COMMAND },
  review: { imports: [...COMMAND, 'observer'] },
  verify: { imports: COMMAND },
  // The hook may only feed the observer, so that nothing of what that sees can reach the model.
  commands: { imports: [...COMMAND, 'setup', 'observer/records/record-event.ts'] },
  main: { imports: [...COMMAND, 'commands', 'observer', 'setup', 'review', 'verify'] },
};

function layerOf(path: string): string | undefined {
  const fitting = Object.keys(LAYERS).filter((name) => path.startsWith(`src/${name}/`));
  return fitting.toSorted((a, b) => b.length - a.length)[0];
}

export function forbiddenImports(sources: Source[]): string[] {
  return sources.flatMap(({ path, imports }) => {
    const own = layerOf(path);
    if (!own) return [`${path} is in no layer`];
    const allowed = [...(own === 'core' ? [] : COMMON), own, ...(LAYERS[own]?.imports ?? [])];
    const isAllowed = (target: string) => allowed.some((name) => name === layerOf(target) || `src/${name}` === target);
    return imports
      .filter((target) => target.startsWith('src/') && !isAllowed(target))
      .map((target) => `${path} imports ${target}`);
  });
}

export function impurities(sources: Source[]): string[] {
  return sources
    .filter(({ path }) => LAYERS[layerOf(path) ?? '']?.pure)
    .flatMap(({ path, imports, effects }) =>
      [...imports.filter(isBuiltin), ...new Set(effects)].map((effect) => `${path} uses ${effect}`),
    );
}

/** Only `protocol` makes what a client may send to the model. */
export function forgedModelText(sources: Source[]): string[] {
  return sources
    .filter(({ path, casts }) => casts.includes('ModelText') && layerOf(path) !== 'protocol')
    .map(({ path }) => `${path} casts to ModelText`);
}

/** One circle for each import that leads back to a file on the way to it. */
export function circles(sources: Source[]): string[] {
  const importsOf = new Map(sources.map(({ path, imports }) => [path, new Set(imports)]));
  const visited = new Set<string>();

  function from(path: string, way: string[]): string[] {
    if (way.includes(path)) return [[...way.slice(way.indexOf(path)), path].join(' -> ')];
    if (visited.has(path)) return [];
    visited.add(path);
    return [...(importsOf.get(path) ?? [])].flatMap((target) => from(target, [...way, path]));
  }

  return sources.flatMap(({ path }) => from(path, []));
}
