import { describe, expect, it } from 'vitest';
import { SHOP, SPEC, watched } from './support.ts';

function offSpec(prompts, spec = SPEC) {
  const { agent, flags } = watched({ ...SHOP, 'SPEC.md': spec });
  for (const prompt of prompts) agent.prompt(prompt);
  return flags().map(({ prompt }) => prompt);
}

describe('a prompt against the spec', () => {
  it('is flagged, every time, for what the spec nowhere covers', () => {
    const prompts = [
      'Add Stripe subscriptions',
      'Add Stripe subscriptions',
      'add stripe subscriptions to the cart',
      'Can we bill customers monthly through Stripe?',
      'Yes, and keep the cart in Redis',
      'Integrate Chargebee for the invoices',
      'Send the invoice using Resend',
      'I want a chat room for readers',
      'Implement recurring subscription billing',
      "Let's add a leaderboard",
      'Add support for gift wrapping',
      'Integrate the cart with PagerDuty',
      'Export the cart to Airtable',
      'Please build a recommendation engine on the cart page',
      'Añade suscripciones con Stripe',
    ];
    expect(offSpec(prompts)).toEqual(prompts);
  });

  it('is not flagged for anything else', () => {
    expect(
      offSpec([
        'Yes, go ahead',
        'commit this',
        'thanks',
        'Create a branch and open a PR on GitHub',
        'run the tests',
        '/review Stripe',
        '<task-notification>Stripe sync finished</task-notification>',
        '<ide_opened_file>The user opened stripe.ts in Docker</ide_opened_file> fix the total',
        'Let customers remove a book from the cart',
        'Add a discount field to the checkout',
        'Add a Remove button',
        'Add input validation for negative prices',
        'Add better error messages',
        'Create a pull request',
        'Create a .gitignore',
        'Add error handling and some logging',
        'Add unit tests with Vitest',
        'Rewrite it with TypeScript',
        'Add a `formatEuros` helper',
        'Implement the next milestone',
        'Create your proposed form',
        'Create a branch called spike',
        'I need help debugging a crash',
        'Add Bold Cart Titles',
        'Fix the rounding bug',
        'Decrease the card margin',
        'What is Stripe?',
        "Finish the checkout, but don't use Stripe",
        'Update the spec to cover Stripe subscriptions',
        'Añade un botón para vaciar el carrito',
        'Füge dem Warenkorb eine Mengenauswahl hinzu',
        '给购物车添加一个清空按钮',
      ]),
    ).toEqual([]);
  });

  it('is not flagged for being in English when the spec is not', () => {
    const spec = '# Tienda\n\nLos clientes añaden libros al carrito y pagan con Paypal.\n';
    expect(offSpec(['Add a shopping basket', 'Add PayPal', 'Add Stripe'], spec)).toEqual(['Add Stripe']);
  });

  it('is flagged for what the spec rules out', () => {
    expect(offSpec(['Add Stripe'], `${SPEC}\n## Out of scope\n\n- Stripe\n`)).toEqual(['Add Stripe']);
  });

  it('is judged by the spec as it stood, and shown beside its nearest passage', () => {
    const { turn, flags, drift } = watched({
      'docs/shop.md': SPEC,
      'vigia.json': '{ "version": 1, "spec": "docs/shop.md" }',
    });
    turn('Let customers pay with Stripe', { 'docs/shop.md': [['by invoice', 'with Stripe']] });
    turn('Add Stripe refunds to the checkout');
    expect(flags()).toMatchObject([
      { seam: 'A', kind: 'off-spec', prompt: 'Let customers pay with Stripe', spec: { file: 'docs/shop.md', line: 9 } },
    ]);
    expect(drift()).toContain('Customers pay once by invoice');
  });

  it('is not judged without a spec', () => {
    const { turn, flags } = watched();
    turn('Add Stripe subscriptions');
    expect(flags()).toEqual([]);
  });
});
