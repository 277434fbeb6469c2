import { chromium } from 'playwright-core';
import which from 'which';

export const CHROMIUM = process.env.CHROMIUM ?? which.sync('chromium', { nothrow: true });

const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

export function openBrowser() {
  if (!CHROMIUM) throw new Error('put chromium on the PATH, or name it in CHROMIUM');
  return chromium.launch({ executablePath: CHROMIUM, args: [...OFFLINE, '--disable-gpu', '--no-first-run'] });
}
