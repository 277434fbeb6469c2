import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ENV, PROJECT } from './repo.ts';

const TOOLS = join(PROJECT, 'test/rig/node_modules/.vcs/bin');

/** A git that knows reftables, and jj. `test/support/install-vcs` gets them; only CI insists on them. */
export const hasNewTools = existsSync(join(TOOLS, 'jj'));
if (!hasNewTools && process.env.CI) throw new Error('run test/support/install-vcs');

export const NEW_TOOLS = { PATH: `${TOOLS}${delimiter}${ENV.PATH}` };

/** The ways in which git can keep its refs, as variables for a repository. */
export const REF_STORES = [
  ['files', {}],
  ['no reflog', { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.logAllRefUpdates', GIT_CONFIG_VALUE_0: 'false' }],
  ...(hasNewTools ? [['reftable', { ...NEW_TOOLS, GIT_DEFAULT_REF_FORMAT: 'reftable' }]] : []),
];
