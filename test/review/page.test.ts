import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CHROMIUM, openBrowser } from '../support/browser.ts';
import { eventfulSession, MARKED_UP_FILE, MARKUP, markedUpSession, review } from './support.ts';

describe.runIf(CHROMIUM || process.env.CI)('the page, in Chromium', () => {
  let browser: Browser;
  let eventful: string;
  beforeAll(async () => {
    eventful = review(eventfulSession().repo, '--format=html');
    browser = await openBrowser();
  });
  afterAll(() => browser?.close());

  async function open(content, options = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.setContent(content);
    return { page, requests };
  }

  const openAll = (page) => page.$$eval('details', (all) => all.map((each) => each.toggleAttribute('open', true)));

  it('shows a test edit between a red run and a green one', async () => {
    const { page } = await open(eventful);
    const cells = await page.$$eval('[href="#turn-2"] .cell', (all) =>
      all.map((cell) => `${cell.classList[1]} ${cell.firstChild.classList[1]}`),
    );
    expect(cells).toEqual(['while-unknown code', 'while-failed failed', 'while-failed test', 'while-passed doubtful']);
  });

  it('puts old beside new, and above it on a phone, where nothing scrolls sideways', async () => {
    const { page } = await open(eventful);
    const boxes = () => Promise.all(['.sides .old', '.sides .new'].map((side) => page.locator(side).boundingBox()));
    expect([await page.innerText('del'), await page.innerText('ins')]).toEqual(['90', '80']);
    const [left, right] = await boxes();
    expect(right.y).toBe(left.y);

    await page.setViewportSize({ width: 320, height: 640 });
    await openAll(page);
    const [upper, lower] = await boxes();
    expect(lower.x).toBe(upper.x);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  });

  it('leads from the timeline to a turn by keyboard', async () => {
    const { page } = await open(eventful);
    const prompt = page.locator('#turn-2 blockquote').first();
    expect(await prompt.isVisible()).toBe(false);
    await page.focus('.skip');
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await prompt.waitFor();
    expect(await prompt.innerText()).toContain('Double the discount');
  });

  it.each(['light', 'dark'])('breaks no rule of accessibility in the %s scheme', async (colorScheme) => {
    const { page } = await open(eventful, { colorScheme });
    await openAll(page);
    await page.evaluate((await import('axe-core')).default.source);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
    const red = await page.evaluate('Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])');
    expect(red < 128).toBe(colorScheme === 'dark');
  });

  it('shows markup from the repository as text, and loads nothing', async () => {
    const { page, requests } = await open(review(markedUpSession(), '--format=html'));
    await openAll(page);
    const text = await page.innerText('body');
    for (const shown of [`</blockquote>${MARKUP}`, `TODO: ${MARKUP}`, MARKED_UP_FILE, 'a\\u202eb'])
      expect(text).toContain(shown);
    expect(await page.locator('img, script').count()).toBe(0);
    expect(requests).toEqual([]);
  });
});
