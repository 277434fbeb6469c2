import { loadAddon } from './addon.ts';

/** What follows `<platform>-<arch>` in a binding's name. npm installs only the one that fits the machine. */
const ABIS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['-gnu', '-musl', '-gnueabihf', '-musleabihf'],
  win32: ['-msvc'],
  android: ['', '-eabi'],
};

export function loadOxcAddon<T>(tool: 'parser' | 'resolver'): T {
  const machine = `${process.platform}-${process.arch}`;
  let failure: unknown;
  for (const abi of ABIS[process.platform] ?? ['']) {
    try {
      return loadAddon(`@oxc-${tool}/binding-${machine}${abi}`, `${tool}.${machine}${abi}.node`);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
}
