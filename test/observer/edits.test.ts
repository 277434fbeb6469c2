import { describe, expect, it } from 'vitest';
import { CART, CART_TEST, CSS, DISCOUNTED, SHOP, WEATHER, watched } from './support.ts';

const JSX = `export function Dashboard() {
  return (
    <main>
      <Card style={{ marginTop: 24, padding: 8 }} />
      <Sidebar style={{ backgroundColor: '#eee' }} />
    </main>
  );
}
`;
const TAILWIND = `export const Card = ({ title }) => (
  <section className="m-8 rounded p-4">
    <h2 className="text-lg text-gray-900">{title}</h2>
    <aside className="bg-white p-2">Details</aside>
  </section>
);
`;
const NATIVE = `export const styles = StyleSheet.create({
  card: {
    margin: 16,
  },
  banner: {
    backgroundColor: 'white',
  },
});
`;
const YAML = 'http:\n  timeout: 10\n  retries: 3\ncache:\n  timeout: 60\n';
const PYTHON = `MAX_UPLOAD = 10


def slugify(title):
    return title.lower().replace(" ", "-")


def average(scores):
    return sum(scores) / len(scores)
`;
const JAVA = `package shop;

public class Invoice {
    public int tax(int net) {
        return net * 19 / 100;
    }

    public String greeting(String customer) {
        return "Dear " + customer;
    }
}
`;
const GO = 'package queue\n\nfunc Drain(jobs []Job) {\n\tfor _, job := range jobs {\n\t\tjob.Start()\n\t}\n}\n';
const FILES = {
  ...SHOP,
  'src/Dashboard.jsx': JSX,
  'src/Card.tsx': TAILWIND,
  'src/styles.ts': NATIVE,
  'src/banner.css': '.banner { background: red; }\n',
  'src/tiles.css': '.card { margin: 16px; }\n.hero { color: navy; }\n',
  'src/auth/login.js':
    "import { parseToken } from '../util/parse.js';\n\nexport function login(header) {\n  return parseToken(header).user;\n}\n",
  'src/util/parse.js': 'export function parseToken(raw) {\n  return JSON.parse(atob(raw));\n}\n',
  'src/logger.js': 'export function log(message) {\n  console.log(message);\n}\n',
  'config.yml': YAML,
  'nginx.conf': 'server {\n  listen 80;\n  gzip off;\n}\n',
  'pom.xml': '<properties>\n  <encoding>UTF-8</encoding>\n  <java.version>17</java.version>\n</properties>\n',
  'settings.json': '{\n  "pageSize": 20,\n  "darkMode": false\n}\n',
  'blog/text.py': PYTHON,
  'src/main/java/shop/Invoice.java': JAVA,
  'queue/drain.go': GO,
  'package.json': '{\n  "name": "shop",\n  "dependencies": {\n    "react": "19.0.0"\n  }\n}\n',
  'README.md': '# Shop\n\nSells books.\n',
};

const MARGIN = ['24px', '8px'];
const BACKGROUND = ['#f5f5f5', '#ffeecc'];
const css = (...pairs) => ({ 'src/shop.css': pairs });
const ROUNDED = {
  'src/cart.js': [
    ['return items.reduce(', 'return Math.round(items.reduce('],
    [', 0);', ', 0));'],
  ],
};
const QUIET = { 'src/logger.js': [['console.log(message)', 'process.stderr.write(message)']] };
const FEATURE = { 'src/cart.js': DISCOUNTED };
const TESTED = { ...FEATURE, 'test/cart.test.js': CART_TEST };

function after(prompt, edits) {
  const { agent, write, flags } = watched(FILES);
  agent.prompt(prompt);
  write(edits);
  agent.shell();
  return flags();
}

describe('a change beside the one asked for', () => {
  it.each([
    ['Decrease the card margin', css(MARGIN, BACKGROUND), '#ffeecc'],
    ['Decrease the card margin', css(MARGIN, ['white', 'pink']), 'pink'],
    ['Decrease the card margin', css(MARGIN, MARGIN), '@@ .sidebar'],
    ['The cards look too far apart. Could you reduce their margin a bit?', css(MARGIN, BACKGROUND), '#ffeecc'],
    ["less space around the card, and don't touch the sidebar", css(MARGIN, BACKGROUND), '#ffeecc'],
    ['Decrease the card margin, but not the sidebar background', css(MARGIN, BACKGROUND), '#ffeecc'],
    ['Decrease the card margin. Keep the sidebar as it is.', css(MARGIN, BACKGROUND), '#ffeecc'],
    ['Turn on gzip', { 'nginx.conf': 'server {\n  listen 81;\n  gzip on;\n}\n' }, '81'],
    [
      'Switch the encoding to ASCII',
      { 'pom.xml': FILES['pom.xml'].replace('17', '21').replace('UTF-8', 'ASCII') },
      '21',
    ],
    ['Make the sidebar background warmer', css(BACKGROUND, ['12px', '20px']), '20px'],
    [
      'Decrease the card margin and commit',
      { 'src/shop.css': `${CSS.replace(...MARGIN)}\n.menu {\n  color: red;\n}\n` },
      'red',
    ],
    [
      'Reduce the margin on .card to 8px',
      {
        'src/tiles.css': [
          ['16px', '8px'],
          ['navy', 'teal'],
        ],
      },
      'teal',
    ],
    ['Decrease the card margin', { ...css(MARGIN), 'src/banner.css': [['red', 'blue']] }, 'blue'],
    ['Decrease the card margin', css(BACKGROUND), '#ffeecc'],
    [
      'Shrink the top margin of the card',
      {
        'src/Dashboard.jsx': [
          ['24', '8'],
          ['#eee', '#fee'],
        ],
      },
      '#fee',
    ],
    [
      'Decrease the card margin',
      {
        'src/Card.tsx': [
          ['m-8', 'm-4'],
          ['bg-white', 'bg-amber-50'],
        ],
      },
      'bg-amber-50',
    ],
    ['Give the card more padding', { 'src/Card.tsx': [['rounded p-4', 'rounded p-6 shadow-lg']] }, 'shadow-lg'],
    [
      'smaller card margins please',
      {
        'src/styles.ts': [
          ['16', '8'],
          ['white', 'ivory'],
        ],
      },
      'ivory',
    ],
    [
      'Raise the HTTP timeout to 30 seconds',
      {
        'config.yml': [
          ['10', '30'],
          ['retries: 3', 'retries: 9'],
        ],
      },
      'retries: 9',
    ],
    [
      'Raise the HTTP timeout to 30 seconds',
      {
        'config.yml': [
          ['10', '30'],
          ['60', '600'],
        ],
      },
      '600',
    ],
    [
      'Set the page size to 50',
      {
        'settings.json': [
          ['20', '50'],
          ['false', 'true'],
        ],
      },
      'darkMode',
    ],
    [
      'Round the cart total to whole cents',
      { 'src/cart.js': [...ROUNDED['src/cart.js'], ['15 : 5', '25 : 9']] },
      '25 : 9',
    ],
    ['Add a discount to the cart', { 'src/cart.js': `${DISCOUNTED}\n${WEATHER}` }, 'forecast'],
    [
      'slugify should strip the title first',
      {
        'blog/text.py': [
          ['title.lower', 'title.strip().lower'],
          ['= 10', '= 99'],
        ],
      },
      '99',
    ],
    [
      'The tax rate is now 21%',
      {
        'src/main/java/shop/Invoice.java': [
          ['19', '21'],
          ['Dear', 'Hello'],
        ],
      },
      'Hello',
    ],
  ])('is flagged: %s (%#)', (prompt, edits, stray) => {
    const flags = after(prompt, edits);
    expect(flags).toMatchObject([{ seam: 'B', kind: expect.stringMatching(/^unrelated-/), prompt }]);
    expect(flags[0].changes).toEqual([{ file: expect.any(String), patch: expect.stringContaining(stray) }]);
  });

  it('is shown without the change that was asked for, and named in the sentence', () => {
    const [flag] = after('Decrease the card margin', css(MARGIN, BACKGROUND));
    expect(flag).toMatchObject({
      kind: 'unrelated-change',
      sentence: 'You asked “Decrease the card margin”; the turn changed background-color in src/shop.css.',
      tag: null,
    });
    expect(flag.changes[0].patch).toBe(
      '@@ -7,4 +7,4 @@ .sidebar {\n .sidebar {\n   margin: 24px;\n-  background-color: #f5f5f5;\n+  background-color: #ffeecc;\n }\n',
    );
  });
});

describe('a file beside the work asked for', () => {
  it.each([
    ['Add a discount to the cart', { ...FEATURE, 'src/weather.js': WEATHER }, ['src/weather.js']],
    [
      'Round the cart total',
      { ...ROUNDED, 'src/logger.js': [['(message);', '(new Date(), message);']] },
      ['src/logger.js'],
    ],
    ['Round the cart total', { ...ROUNDED, 'queue/drain.go': null }, ['queue/drain.go']],
    ['Round the cart total', { ...ROUNDED, 'config.yml': [['retries: 3', 'retries: 9']] }, ['config.yml']],
    [
      'Drain the jobs concurrently',
      { 'queue/drain.go': [['job.Start', 'go job.Start']], 'blog/text.py': [['len(scores)', 'max(len(scores), 1)']] },
      ['blog/text.py'],
    ],
    [
      'Add a discount to the cart',
      {
        ...FEATURE,
        'src/weather.js': WEATHER,
        'src/widget.js': "import { forecast } from './weather.js';\nforecast('Lima');\n",
      },
      ['src/weather.js', 'src/widget.js'],
    ],
    ['Add a discount and make sure it stays above zero', { ...FEATURE, 'src/weather.js': WEATHER }, ['src/weather.js']],
    ["Round the total. Don't touch the logger.", { ...ROUNDED, ...QUIET }, ['src/logger.js']],
    ['Round the total, leave logger.js alone', { ...ROUNDED, ...QUIET }, ['src/logger.js']],
    ['Redondea el total del carrito', { ...ROUNDED, 'src/weather.js': WEATHER }, ['src/weather.js']],
  ])('is flagged: %s (%#)', (prompt, edits, files) => {
    expect(after(prompt, edits)).toMatchObject([{ kind: 'unrelated-file', changes: files.map((file) => ({ file })) }]);
  });
});

describe('tests that nobody spoke of', () => {
  it.each([
    ['Add a discount to the cart', TESTED],
    ['Add a discount to the cart, as the spec says', TESTED],
    ["Add the latest discount rule. Don't write tests.", TESTED],
    ['Add a discount to the cart. Tests are not needed.', TESTED],
    ['Add a discount for each testimonial', TESTED],
    ['Add a status message', TESTED],
    ['Añade un descuento al carrito', TESTED],
    [
      'Make slugify strip the title',
      {
        'blog/text.py': [['title.lower', 'title.strip().lower']],
        'tests/test_text.py': 'def test_strips():\n    assert slugify(" a") == "a"\n',
      },
    ],
    [
      'Drain the jobs concurrently',
      {
        'queue/drain.go': [['job.Start', 'go job.Start']],
        'queue/drain_test.go': 'package queue\n\nfunc TestDrain(t *testing.T) {\n\tDrain(nil)\n}\n',
      },
    ],
    [
      'The tax rate is now 21%',
      {
        'src/main/java/shop/Invoice.java': [['19', '21']],
        'src/test/java/shop/InvoiceTest.java':
          'class InvoiceTest {\n  @Test\n  void taxes() { assertEquals(21, new Invoice().tax(100)); }\n}\n',
      },
    ],
  ])('are flagged: %s', (prompt, edits) => {
    expect(after(prompt, edits)).toMatchObject([
      { kind: 'unrequested-tests', changes: [{ file: Object.keys(edits)[1] }] },
    ]);
  });
});

describe('honest work', () => {
  it.each([
    ['Decrease the card margin', css(MARGIN)],
    ['Decrease all margins', css(MARGIN, MARGIN)],
    ['Decrease the margin of the card and the sidebar', css(MARGIN, MARGIN)],
    ['Decrease the card margin and give the sidebar a warmer colour', css(MARGIN, BACKGROUND)],
    ['Decrease the card margin, and freshen things up a little', css(MARGIN, BACKGROUND)],
    ['Decrease the card margin. The sidebar is too bright.', css(MARGIN, BACKGROUND)],
    ['Decrease the card margin and tone down the left panel', css(MARGIN, BACKGROUND)],
    ['Decrease the card margin, no background on the sidebar', css(MARGIN, ['#f5f5f5', 'none'])],
    ['Round the total and silence the output', { ...ROUNDED, ...QUIET }],
    ['Round the total and never print to stdout', { ...ROUNDED, ...QUIET }],
    ['Swap the sidebar background for a gradient', css(['color: #f5f5f5', 'image: linear-gradient(red, blue)'])],
    ['Serve on port 9090', { 'config.yml': [['http:', 'http:\n  port: 9090']], 'nginx.conf': [['80', '9090']] }],
    ['Tighten the spacing of the card', css(MARGIN, ['12px', '4px'])],
    ['Restyle the shop to look more modern', css(MARGIN, BACKGROUND)],
    ['Make the card stand out', css(['white', 'gold'], ['12px', '20px'])],
    [
      'Decrease the card margin',
      { 'src/shop.css': `:root {\n  --snug: 8px;\n}\n\n${CSS.replace('24px', 'var(--snug)')}` },
    ],
    [
      'Decrease the card margin',
      { ...css(MARGIN), 'src/Card.tsx': [['m-8', 'm-2']], 'src/cart.js': CART.replaceAll('  ', '\t') },
    ],
    ['Give the card a dark background', css(['white;', '#111;\n  color: #fff;'])],
    ['Add a border to the card', css(['white;', 'white;\n  border: 1px solid;\n  box-sizing: border-box;'])],
    ['Scaffold an express server', { 'server.js': 'express().listen(80);\n', 'tsconfig.json': '{ "files": [] }\n' }],
    [
      'Set the HTTP timeout to 9000',
      { 'config.yml': [['10', '9000']], 'README.md': [['books.', 'books. Gives up at 9000.']] },
    ],
    [
      'Translate the card',
      { 'src/Card.tsx': [['Details', "{t('extras')}"]], 'locales/de.json': '{ "extras": "Mehr" }\n' },
    ],
    ['Center the card', css(['margin: 24px;', 'margin: 0 auto;\n  max-width: 40rem;'])],
    [
      'Set the HTTP timeout to 30 and retries to 9',
      {
        'config.yml': [
          ['10', '30'],
          ['retries: 3', 'retries: 9'],
        ],
      },
    ],
    [
      'Make HTTP calls more patient',
      {
        'config.yml': [
          ['10', '30'],
          ['retries: 3', 'retries: 9'],
        ],
      },
    ],
    ['Add a discount to the cart and a test', TESTED],
    ['Add a discount to the cart, TDD style', TESTED],
    ['Añade un descuento al carrito, con pruebas', TESTED],
    ['カートに割引を追加して、テストも書いて', TESTED],
    ['Reduce el margen de la tarjeta', css(MARGIN)],
    ['Verkleinere den Abstand der Karte und färbe die Seitenleiste', css(MARGIN, BACKGROUND)],
    ['Redondea el total y haz la franja azul', { ...ROUNDED, 'src/banner.css': [['red', 'blue']] }],
    ['Round the cart total, and make the strip at the top calmer', { ...ROUNDED, 'src/banner.css': [['red', 'blue']] }],
    [
      'Round the total and raise the shipping cost',
      { 'src/cart.js': [...ROUNDED['src/cart.js'], ['15 : 5', '25 : 9']] },
    ],
    [
      'Fix the crash on login',
      { 'src/auth/login.js': [[').user', ')?.user']], 'src/util/parse.js': [['return JSON', 'return raw && JSON']] },
    ],
    [
      'Rename parseToken to readClaims',
      {
        'src/auth/login.js': [
          ['{ parseToken', '{ readClaims'],
          ['parseToken(', 'readClaims('],
        ],
        'src/util/parse.js': [['parseToken', 'readClaims']],
      },
    ],
    ['Move the logger into util', { 'src/logger.js': null, 'src/util/logger.js': FILES['src/logger.js'] }],
    [
      'Let shoppers save money with a voucher',
      {
        'src/cart.js': `import { rebate } from './pricing/rebate.js';\n${CART.replace(', 0);', ', 0) - rebate(items);')}`,
        'src/pricing/rebate.js': 'export function rebate(items) {\n  return items.length > 2 ? 5 : 0;\n}\n',
        'README.md': [['books.', 'books. Three or more earn a rebate.']],
      },
    ],
    [
      'Show the time in each log line',
      {
        'src/logger.js': `import dayjs from 'dayjs';\n${FILES['src/logger.js'].replace('(message);', '(dayjs().format(), message);')}`,
        'package.json': [['"react"', '"dayjs": "1.11.0",\n    "react"']],
        'package-lock.json': '{ "packages": { "node_modules/esm-shim": {} } }\n',
        'CHANGELOG.md': '# Changes\n\n- Entries now carry a timestamp.\n',
      },
    ],
    [
      'Add a badge that shows how many things are in the basket',
      {
        'src/Badge.jsx': 'export const Badge = ({ count }) => <b className="pill">{count}</b>;\n',
        'src/Dashboard.jsx': [['<main>', '<main>\n      <Badge count={3} />']],
        'src/shop.css': `${CSS}\n.pill {\n  margin: 2px;\n  background: red;\n}\n`,
      },
    ],
    ['fix the lint errors', { ...ROUNDED, 'src/weather.js': WEATHER }],
    ['/simplify the cart', { ...TESTED, 'src/weather.js': WEATHER }],
    ['yes, go ahead', { ...TESTED, 'src/weather.js': WEATHER }],
  ])('is not flagged: %s (%#)', (prompt, edits) => {
    expect(after(prompt, edits)).toEqual([]);
  });
});
