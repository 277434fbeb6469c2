const { execFileSync } = require('node:child_process');
const { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { Script } = require('node:vm');

/**
 * Returns a chunk's function, and leaves its bytecode at the first of the places that can be written.
 * @type {(source: string, filename: string, places: string[]) => Function}
 */
exports.compile = (source, filename, places) => {
  const { bun } = process.versions;
  const script = bun ? new Script(source, { filename }) : compileEagerly(source, filename);
  for (const place of places) {
    try {
      publish(dirname(place), (folder) => {
        const file = join(folder, basename(place));
        if (bun) buildWithBun(source, file);
        else writeFileSync(file, script.createCachedData());
      });
      break;
    } catch {
      // On to the next place; with none, every run compiles.
    }
  }
  return script.runInThisContext();
};

/**
 * Only compiled functions have bytecode, and one run would reach few of them.
 * @type {(source: string, filename: string) => Script}
 */
function compileEagerly(source, filename) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy');
  return script;
}

/**
 * Bun takes bytecode only from the file that its bundler leaves beside a module.
 * @type {(source: string, file: string) => void}
 */
function buildWithBun(source, file) {
  const input = join(dirname(file), 'input.cjs');
  writeFileSync(input, `module.exports =\n${source}`);
  const options = ['--bytecode', '--target=bun', '--minify', '--outdir=.', `--entry-naming=${basename(file)}`];
  execFileSync(process.execPath, ['build', input, ...options], { cwd: dirname(file), stdio: 'ignore' });
  rmSync(input);
}

/**
 * Lets `write` fill a private folder, then moves the files into place, so that no other run reads half of one.
 * @type {(folder: string, write: (draft: string) => void) => void}
 */
function publish(folder, write) {
  mkdirSync(folder, { recursive: true });
  const draft = mkdtempSync(join(folder, 'draft-'));
  try {
    write(draft);
    for (const name of readdirSync(draft)) renameSync(join(draft, name), join(folder, name));
  } finally {
    rmSync(draft, { recursive: true });
  }
}
