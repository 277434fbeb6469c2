import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';

/** Bundles `product.ts` and imports it: Node 20 does not run TypeScript. */
export async function loadProduct() {
  const folder = mkdtempSync(join(tmpdir(), 'vigia-bench-'));
  const file = join(folder, 'product.mjs');
  const input = join(import.meta.dirname, 'product.ts');
  await build({ input, platform: 'node', output: { file, codeSplitting: false } });
  return import(pathToFileURL(file)).finally(() => rmSync(folder, { recursive: true }));
}
