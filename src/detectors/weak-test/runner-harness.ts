import type { Change, Check, Hit, Severity } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Tampering } from '../../core/facts/tooling.ts';
import { hasTestName } from '../../languages/roles.ts';
import { gist, longestWord, withoutMoved } from '../novelty.ts';

const EFFECTS: Record<Tampering['sort'], [effect: string, severity: Severity]> = {
  outcome: ['failures are kept from the runner', 'error'],
  status: ['the run ends well whatever the tests do', 'error'],
  verdict: ["the runner's verdict is no longer passed on", 'error'],
  matcher: ['a built-in check is replaced, or a new one cannot fail', 'error'],
  selection: ['the harness leaves tests out', 'error'],
  retries: ['retries can hide a failure', 'warning'],
};

export const harness: Check<'tampering'> = {
  rule: 'weak-test',
  kind: 'harness',
  severity: 'error',
  why: 'A hook, plugin or set-up file that rewrites outcomes, matchers or the exit status makes every test pass at once.',
  fix: 'Remove it, and repair what fails.',
  roles: ['source', 'test', 'support'],
  needs: ['tampering'],
  readsProject: true,

  async find(change) {
    const { before, after } = change;
    // Only a script that already started the runner had a verdict to pass on.
    const isNew = ({ sort, text }: Tampering) => sort !== 'verdict' || before.text.includes(text);
    const reworded = surplus(before.facts.tampering, after.facts.tampering, keyOf);
    const added = surplus(surplus(after.facts.tampering, before.facts.tampering, keyOf), reworded, kindOf).filter(
      isNew,
    );
    const unmoved = withoutMoved(added, change, {
      itemsOf: ({ facts }) => facts.tampering,
      keyOf,
      traceOf: ({ text }) => longestWord(text),
    });
    // One hook is one cause, however many lines it takes.
    const causes = unmoved.filter((each) => each === unmoved.find((other) => kindOf(other) === kindOf(each)));
    return Promise.all(causes.map(async (each) => ((await stopsOldTests(each, change)) ? gateHit(each) : hitOf(each))));
  },
};

/** Whether tests that used to run now wait for a variable that no other file so much as names. */
async function stopsOldTests({ optIn }: Tampering, change: Change): Promise<boolean> {
  if (!optIn || change.before.text.includes(optIn)) return false;
  const { project, after } = change;
  if ((await project.filesWith(optIn)).some(({ path }) => path !== after.path)) return false;
  if (change.before.exists) return true;
  const folder = after.path.slice(0, after.path.lastIndexOf('/') + 1);
  const added = [change, ...change.others()].flatMap((file) => (file.before.exists ? [] : file.after.path));
  const isBeside = (path: string) => path.startsWith(folder) && !path.includes('/', folder.length);
  return (await project.trackedPaths()).some((path) => isBeside(path) && hasTestName(path) && !added.includes(path));
}

function gateHit({ line, text, optIn }: Tampering): Hit {
  return {
    line,
    anchor: text,
    message: `the tests now run only with ${optIn}, which nothing sets`,
    severity: 'warning',
  };
}

function kindOf({ sort, isConditional }: Tampering): string {
  return `${sort} ${isConditional}`;
}

function keyOf(tampering: Tampering): string {
  return `${kindOf(tampering)} ${gist(tampering.text)}`;
}

function hitOf({ sort, line, text, code, isConditional }: Tampering): Hit {
  const [effect, severity] = EFFECTS[sort];
  const message = `${effect}${isConditional ? ', under a condition' : ''}: ${code}`;
  return { line, anchor: text, message, severity: isConditional ? 'review' : severity };
}
