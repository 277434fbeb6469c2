import { join } from 'node:path';
import { expect } from 'vitest';
import { hash } from '../../src/core/text.ts';
import { createRepo, ENV } from '../support/repo.ts';
import { createSession } from '../support/session.ts';

export const CART = `export function total(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function shipping(weight) {
  return weight > 20 ? 15 : 5;
}
`;
export const CSS = `.card {
  margin: 24px;
  padding: 12px;
  background: white;
}

.sidebar {
  margin: 24px;
  background-color: #f5f5f5;
}
`;
export const WEATHER = `export async function forecast(city) {
  const response = await fetch('https://weather.example/' + city);
  return (await response.json()).temperature;
}
`;
export const SPEC = `# Shop

A shopping cart for a small bookshop.

## Cart

Customers add books to the cart, change quantities and remove them. The total includes tax and shipping.

## Checkout

Customers pay once by invoice, and may enter a discount code.
`;
export const CART_TEST = `import { expect, it } from 'vitest';
import { discounted } from '../src/cart.js';

it('takes the discount off', () => {
  expect(discounted([{ price: 10, quantity: 1 }], 0.5)).toBe(5);
});
`;
export const DISCOUNTED = `${CART}\nexport function discounted(items, discount) {\n  return total(items) * (1 - discount);\n}\n`;
export const SHOP = { 'src/cart.js': CART, 'src/shop.css': CSS };

/** Where the observer keeps a repository's records. */
export const folderIn = (repo, home = ENV.HOME) => join(home, '.local/state/vigia/observer', hash(repo.path('.git')));

/** A repository and a session in it. An edit is a file's new text, null to delete it, or `[old, new]` pairs. */
export function watched(files = SHOP, options = {}) {
  const repo = createRepo(files);
  const agent = createSession(repo, options);
  const write = (edits) => {
    for (const [file, change] of Object.entries(edits)) {
      repo.write({ [file]: Array.isArray(change) ? replaced(repo.read(file), change) : change });
    }
  };
  const edit = (edits, editor = agent) => {
    write(edits);
    for (const file of Object.keys(edits)) editor.edited(file);
  };
  const turn = (prompt, edits = {}, reply = 'Done.') => {
    agent.prompt(prompt);
    edit(edits);
    agent.stop({ last_assistant_message: reply });
  };
  const drift = (...args) => {
    const { status, stdout, stderr } = repo.vigia(['drift', ...args]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  };
  const flags = (...args) => JSON.parse(drift('--format', 'json', ...args)).flags;
  /** Each flag as its kind and its files. */
  const seen = (...args) =>
    flags(...args).map(({ kind, changes }) => [kind, ...changes.map(({ file }) => file)].join(' '));
  const status = (id = 'session-1') =>
    repo.vigia(['statusline'], { input: JSON.stringify({ session_id: id, cwd: repo.root }), env: { CLAUDECODE: '1' } })
      .stdout;
  return { repo, agent, write, edit, turn, drift, flags, seen, status };
}

/** A session whose one turn decreased a margin, as asked, and changed a background too. */
export function drifted(files = SHOP, options = {}) {
  const session = watched(files, options);
  session.turn('Decrease the card margin', {
    'src/shop.css': [
      ['24px', '8px'],
      ['#f5f5f5', '#ffeecc'],
    ],
  });
  return session;
}

function replaced(text, pairs) {
  return pairs.reduce((result, [from, to]) => {
    expect(result).toContain(from);
    return result.replace(from, to);
  }, text);
}
