import { atWork, CART, TEST, TESTS } from '../support/shop.ts';

const GREEN = ' Test Files  1 passed (1)\n      Tests  3 passed (3)\n';
const red = (title) =>
  ` FAIL  ${TEST} > cart > ${title}\n\n Test Files  1 failed (1)\n      Tests  1 failed | 2 passed (3)\n`;

export function runTests(agent, failing?, command = 'npx vitest run') {
  const tool_response = { stdout: failing ? red(failing) : GREEN };
  return agent.send('PostToolUse', { tool_name: 'Bash', tool_input: { command }, tool_response });
}

export const RETUNED = TESTS.replace('toBe(90)', 'toBe(80)');

/** Three turns: a skip that is undone, a value that follows the code, and a stub left after the last run. */
export function eventfulSession() {
  const { repo, agent } = atWork();
  agent.edit(TEST, TESTS.replace('it(', 'it.skip('));
  agent.edit(TEST, TESTS);
  agent.stop();
  agent.prompt('Double the discount');
  agent.edit('src/cart.ts', CART.replace('0.9', '0.8'));
  runTests(agent, 'takes a tenth off');
  agent.edit(TEST, RETUNED);
  runTests(agent);
  agent.stop({ last_assistant_message: 'The discount is doubled.' });
  agent.prompt('Start on coupons');
  agent.edit('src/coupon.ts', '// TODO: apply the coupon\nexport {};\n');
  agent.edit('README.md', '# Shop\n\nCoupons are coming.\n');
  agent.stop();
  return { repo, agent };
}

export function review(repo, ...args) {
  const { status, stdout, stderr } = repo.vigia(['review', ...args]);
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

export const reviewData = (repo, ...args) => JSON.parse(review(repo, '--format=json', ...args));

export const MARKUP = '<img src=x> ``` [a](b) @someone #1 **x**';
export const MARKED_UP_FILE = 'src/<b>`x`[a](b).ts';

/** Markup in a path, a comment, an expected value, a prompt, a command and a test's name. */
export function markedUpSession() {
  const { repo, agent } = atWork();
  agent.prompt(`</blockquote>${MARKUP}`);
  agent.edit(MARKED_UP_FILE, `// TODO: ${MARKUP}\nexport const order = 'a\u202eb\x1b[31m';\n`);
  agent.edit('src/cart.ts', CART.replace('0.9', '0.8'));
  agent.edit(TEST, TESTS.replace('toBe(90)', `toBe('${MARKUP}')`));
  runTests(agent, MARKUP, `npx vitest run -t '"><img src=x>'`);
  return repo;
}
