import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes the licence of every package that the bundles hold, or whose files are copied beside them. */
export function writeLicences(root, metafile, copiedPackages) {
  const bundled = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const folders = new Set([...bundled, ...copiedPackages.map((name) => `node_modules/${name}`)]);
  const notices = [...folders].map((folder) => noticeOf(join(root, folder))).sort();
  writeFileSync(join(root, 'dist/THIRD-PARTY-LICENSES.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
  const text = file
    ? readFileSync(join(folder, file), 'utf8').trim()
    : `Copyright ${author?.name ?? author ?? `the authors of ${name}`}. The package names its licence but has no copy of it.`;
  return `${name} ${version} (${license})\n\n${text}\n`;
}
