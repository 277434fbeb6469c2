import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { REF_STORES } from '../support/gits.ts';
import { createRepo, openRepo, scratch } from '../support/repo.ts';
import { aWhile, createSession } from '../support/session.ts';

// The person, two sessions and a subagent of the first skip tests in the same files. Each test is named after the one
// actor that may skip it, so a reply shows whose work it is about.

const FILES = ['a', 'b'];
const ACTORS = ['person', 'one', 'two', 'helper'];
const MAY_HEAR = { one: ['one', 'helper'], two: ['two'], helper: ['helper', 'one'] };
const pathOf = (file) => `test/${file}.test.ts`;
const testOf = (name) =>
  `it('by ${name}', () => {\n  expect(${name.replace(' ', '_')}()).toBe('${name}');\n});\n\n\n\n`;
const skipIn = (text, actor) => text.replace(`it('by ${actor} `, `it.skip('by ${actor} `);

const file = fc.constantFrom(...FILES);
const session = fc.constantFrom('one', 'two');
const step = (kinds, actor) => fc.record({ kind: fc.constantFrom(...kinds), actor, file });
const scripts = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: step(['edit', 'write', 'writeAndCommit'], fc.constantFrom('one', 'two', 'helper')) },
    { weight: 2, arbitrary: step(['personEdits', 'personEditsBetweenTurns'], fc.constant('person')) },
    { weight: 4, arbitrary: step(['read', 'build', 'commit', 'stash', 'newTurn', 'resume', 'loseCache'], session) },
    { weight: 2, arbitrary: step(['merge'], fc.constant('one')) },
  ),
  { minLength: 10, maxLength: 14 },
);

function createWorld(variables) {
  const texts = FILES.map((name) => [pathOf(name), ACTORS.map((actor) => testOf(`${actor} ${name}`)).join('')]);
  const repo = createRepo(Object.fromEntries(texts), scratch(), variables);
  const agents = { one: createSession(repo, { id: 'one' }), two: createSession(repo, { id: 'two' }) };
  for (const agent of Object.values(agents)) [agent.start(), agent.prompt()];
  const tree = openRepo(`${scratch()}/tree`, variables);
  repo.git('worktree', 'add', '-qb', 'helper', tree.root);
  agents.helper = createSession(tree, { id: 'one', agent: 'helper' });

  const heard = { one: new Set(), two: new Set(), helper: new Set() };
  const tell = (actor, act) => {
    const { model } = act(agents[actor]);
    for (const [, author, name] of model.matchAll(/"by (\w+) (\w+)"/g)) {
      expect(MAY_HEAR[actor], `${actor} was told:\n${model}`).toContain(author);
      heard[actor].add(`${author} ${name}`);
    }
  };
  const treeOf = (actor) => (actor === 'helper' ? tree : repo);
  const skip = (actor, name) =>
    treeOf(actor).write({ [pathOf(name)]: skipIn(treeOf(actor).read(pathOf(name)), actor) });
  const skipped = (place) =>
    FILES.flatMap((name) => [...place.read(pathOf(name)).matchAll(/it\.skip\('by ([^']+)'/g)]).map(([, name]) => name);
  return { repo, tree, heard, tell, treeOf, skip, skipped };
}

const both = (world, act) => ['one', 'two'].map((actor) => world.tell(actor, act));
const run = (world, actor, command, work) => world.tell(actor, (agent) => agent.run(command, work));

/** A command that rewrites a file answers for all of it that was not seen before, so each session looks first. */
async function lookAround(world) {
  await aWhile();
  both(world, (agent) => agent.run('make'));
}

const STEPS = {
  edit: (world, { actor, file }) =>
    world.tell(actor, (agent) => agent.change(pathOf(file), (text) => skipIn(text, actor))),
  write: (world, { actor, file }) => run(world, actor, './fix.sh', () => world.skip(actor, file)),
  writeAndCommit: (world, { actor, file }) =>
    run(world, actor, './ship.sh', () => world.skip(actor, file).commit(`${actor} ${file}`)),
  read: (world, { actor }) => run(world, actor, 'ls -la'),
  build: (world, { actor }) => run(world, actor, 'make'),
  commit: (world, { actor }) => run(world, actor, 'git commit', () => world.repo.commit()),
  newTurn: (world, { actor }) => [
    world.tell(actor, (agent) => agent.stop()),
    world.tell(actor, (agent) => agent.prompt()),
  ],
  resume: (world, { actor }) => [
    world.tell(actor, (agent) => agent.start('resume')),
    world.tell(actor, (agent) => agent.prompt()),
  ],

  async personEdits(world, { file }) {
    world.skip('person', file);
    await lookAround(world);
  },

  personEditsBetweenTurns(world, { file }) {
    both(world, (agent) => agent.stop());
    world.skip('person', file);
    both(world, (agent) => agent.prompt());
  },

  stash(world, { actor }) {
    if (world.repo.git('status', '--porcelain') === '') return;
    run(world, actor, 'git stash', () => world.repo.git('stash'));
    run(world, actor, 'git stash pop', () => world.repo.git('stash', 'pop'));
  },

  loseCache({ repo }) {
    repo.git('clean', '-fdX');
    rmSync(repo.path('.git/vigia/cache'), { recursive: true, force: true });
  },

  merge(world) {
    run(world, 'helper', 'git commit', () => world.tree.commit('Help'));
    run(world, 'one', 'git merge', () => world.repo.commit().git('merge', '--no-edit', 'helper'));
  },
};

it.concurrent.each(REF_STORES)(
  'nobody hears of another’s skip, and no agent’s reaches Stop unseen: %s',
  { timeout: 600_000 },
  async (_name, variables) => {
    const property = fc.asyncProperty(scripts, async (script) => {
      const world = createWorld(variables);
      for (const each of script) await STEPS[each.kind](world, each);
      both(world, (agent) => agent.stop());

      const byAgents = (place) => world.skipped(place).filter((name) => !name.startsWith('person'));
      for (const name of byAgents(world.repo))
        expect([...world.heard[name.startsWith('two') ? 'two' : 'one']]).toContain(name);
      for (const name of byAgents(world.tree)) expect([...world.heard.helper]).toContain(name);
    });
    await fc.assert(property, { seed: 77, numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true });
  },
);
