import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes the licence of every package that one of these files, bundled or copied into `dist`, belongs to. */
export function writeLicences(dist: string, files: readonly string[]): void {
  const folders = files.flatMap((file) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file) ?? []);
  const notices = [...new Set(folders)].map(noticeOf).sort();
  writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}

function noticeOf(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  const text = file
    ? readFileSync(join(folder, file), 'utf8').trim()
    : `Copyright ${author?.name ?? author ?? `the authors of ${name}`}. The package names its licence but has no copy of it.`;
  return `${name} ${version} (${license})\n\n${text}\n`;
}
