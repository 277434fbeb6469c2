import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, normalize, sep } from 'node:path';
import { choice } from '../cli/command.ts';
import { claude } from '../clients/claude.ts';
import type { CodingClient } from '../clients/client.ts';
import { CLIENTS, clientNamed } from '../clients/index.ts';
import { UserError } from '../core/errors.ts';
import { type JsonFile, openJson } from '../workspace/json-file.ts';
import type { Repo } from '../workspace/repo.ts';

export type Scope = 'local' | 'shared' | 'user';

/** One of a client's settings files, which need not exist. */
export interface Place {
  client: CodingClient;
  scope: Scope;
  path: string;
  /** For messages. In a repository, also the path as git spells it. */
  name: string;
}

export const PLACE_OPTIONS = {
  client: { type: 'string' },
  shared: { type: 'boolean' },
  user: { type: 'boolean' },
} as const;

export function chosenClient(name: string | undefined): CodingClient {
  const chosen = choice('client', name, [claude.name, ...CLIENTS.slice(1).map((client) => client.name)]);
  return clientNamed(chosen) ?? claude;
}

export function chosenScope({ shared, user }: { shared?: boolean; user?: boolean }): Scope | undefined {
  if (shared && user) throw new UserError('choose one of --shared and --user');
  if (shared) return 'shared';
  return user ? 'user' : undefined;
}

export function userPlace(client: CodingClient): Place {
  const path = normalize(client.userFile(homedir(), process.env));
  return { client, scope: 'user', path, name: path.startsWith(homedir() + sep) ? path.replace(homedir(), '~') : path };
}

/** In the repository, or without one in the working folder, which may hold several. */
export function projectPlace(client: CodingClient, scope: 'local' | 'shared', repo: Repo | undefined): Place {
  return { client, scope, path: join(repo?.root ?? process.cwd(), client.files[scope]), name: client.files[scope] };
}

/** Every file that the client reads here, the one that prevails first. */
export function placesOf(client: CodingClient, repo: Repo | undefined): Place[] {
  const user = userPlace(client);
  const [local, shared] = [projectPlace(client, 'local', repo), projectPlace(client, 'shared', repo)];
  // In the home folder, a project's file can be the user's.
  const places = [local, ...(repo ? inherited(client, repo) : []), shared].filter(({ path }) => path !== user.path);
  return [...places.filter((place) => place === places.find(({ path }) => path === place.path)), user];
}

/** In a linked worktree, Claude Code also reads the main one's local settings. */
function inherited(client: CodingClient, { commonDir }: Repo): Place[] {
  if (client !== claude || basename(commonDir) !== '.git') return [];
  const path = join(dirname(commonDir), client.files.local);
  return [{ client, scope: 'local', path, name: path }];
}

/** Tells, without parsing, whether a file that may be broken is any concern of Vigía's. */
export function mentionsVigia({ path }: Place): boolean {
  try {
    return statSync(path).isFile() && readFileSync(path).includes('vigia');
  } catch {
    return false;
  }
}

export function openSettings({ path, name, client }: Place): JsonFile {
  return openJson(path, { name, comments: client.comments });
}

/** A place's settings, or why they cannot be read. */
export function trySettings(place: Place): JsonFile | UserError {
  try {
    return openSettings(place);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** The call of `init` or `uninstall` that is about a place. */
export function callFor(
  command: 'init' | 'uninstall',
  { client, scope }: Pick<Place, 'client' | 'scope'>,
  ...more: string[]
): string {
  const options = [
    ...(client === claude ? [] : ['--client', client.name]),
    ...(scope === 'local' ? [] : [`--${scope}`]),
  ];
  return ['vigia', command, ...options, ...more].join(' ');
}

export const CLIENT_NAMES = CLIENTS.map(({ name }) => name).join(', ');
