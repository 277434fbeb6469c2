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

export function repoPlace(client: CodingClient, scope: 'local' | 'shared', repo: Repo): Place {
  return { client, scope, path: join(repo.root, client.files[scope]), name: client.files[scope] };
}

/** Every file that the client reads here, the one that prevails first. */
export function placesOf(client: CodingClient, repo: Repo | undefined): Place[] {
  const inRepo = repo
    ? [repoPlace(client, 'local', repo), ...inherited(client, repo), repoPlace(client, 'shared', repo)]
    : [];
  const places = [...inRepo, userPlace(client)];
  return places.filter((place) => place === places.find(({ path }) => path === place.path));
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

/** The call of `init` that writes to a place. */
export function initCall({ client, scope }: Pick<Place, 'client' | 'scope'>, ...more: string[]): string {
  const options = [
    ...(client === claude ? [] : ['--client', client.name]),
    ...(scope === 'local' ? [] : [`--${scope}`]),
  ];
  return ['vigia init', ...options, ...more].join(' ');
}
