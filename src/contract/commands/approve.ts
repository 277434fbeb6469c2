import { type Command, parse } from '../../cli/command.ts';
import { print } from '../../cli/terminal.ts';
import { UserError } from '../../core/errors.ts';
import { CONFIG_FILE } from '../../core/policy.ts';
import { oneLine, plural } from '../../core/text.ts';
import { currentRepo } from '../../workspace/repo.ts';
import { currentConfig } from '../files/config-file.ts';
import { readSpecs } from '../files/specs.ts';
import { editConfig } from './edit-config.ts';

export const approve: Command = {
  summary: 'Approve the specs as they stand, which frees the files that they guard',
  usage: `vigia approve

Records the specs' fingerprint in ${CONFIG_FILE}. Editing them makes the approval stale.`,

  async run(args) {
    parse(args, {});
    const repo = currentRepo();
    const { approval } = await currentConfig(repo);
    if (!approval) {
      throw new UserError(
        `nothing to approve; add "approval": { "specs": ["specs/**"], "guards": ["src/**"] } to ${CONFIG_FILE}`,
      );
    }
    const { files, fingerprint } = await readSpecs(repo, approval);
    if (files.length === 0) throw new UserError(`nothing to approve: no file matches ${approval.specs.join(', ')}`);
    const isNew = editConfig(repo, (json) => json.set(['approval', 'fingerprint'], fingerprint));
    print(
      `${isNew ? 'Approved' : 'Already approved:'} ${plural(files.length, 'spec')}; ${oneLine(approval.guards.join(', '))} may change.`,
    );
    return 0;
  },
};
