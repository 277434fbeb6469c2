import type { Change, Check } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Assertion } from '../../core/facts/tests.ts';
import { wordsIn } from '../../core/words.ts';
import { stemOf } from '../../languages/roles.ts';
import { DETACHED } from './copies.ts';
import { oncePerLine } from './report.ts';

export const setUpFiles: Check<'globalMocks'> = {
  ...DETACHED,
  roles: ['test', 'support'],
  needs: ['globalMocks'],
  readsProject: true,

  async find(change) {
    const fresh = surplus(change.after.facts.globalMocks, change.before.facts.globalMocks, ({ target = '' }) => target);
    const hits = fresh.map(async ({ target = '', line, text }) => {
      const path = await testOf(target, change);
      return path ? [{ line, anchor: target, message: `replaces what ${path} checks, for every test: ${text}` }] : [];
    });
    return oncePerLine((await Promise.all(hits)).flat());
  },
};

/** A test file that asserts on what the replaced code itself returns. To replace a collaborator is routine. */
async function testOf(target: string, { project }: Change): Promise<string | undefined> {
  const [member = '', owner = ''] = target.slice(0, -1).split('.').reverse();
  if (!owner) return undefined;
  const tests = (await project.filesWith(owner)).filter(({ role }) => role === 'test');
  if (member === '*') return tests.find(({ path }) => stemOf(path) === owner)?.path;
  const isOnIt = ({ subject, name }: Assertion) => {
    // A module may be imported under another name.
    const firstCall = wordsIn(subject.split('(', 1).join()).at(-1);
    const callsIt = firstCall === member || (firstCall === owner && subject.includes(`.${member}(`));
    return callsIt && subject.includes('(') && !/called/i.test(name);
  };
  const assertionsIn = (path: string) =>
    project
      .versionOf(path)
      ?.whole()
      .tests?.flatMap(({ assertions }) => assertions);
  return tests.find(({ path, text }) => text.includes(member) && assertionsIn(path)?.some(isOnIt))?.path;
}
