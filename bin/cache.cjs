// Fills the launcher's cache. Loaded only when something is missing from it.
const fs = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { Script } = require('node:vm');

/**
 * Returns a chunk's function, and leaves its bytecode at one of the places.
 * @type {(source: string, filename: string, places: string[], dateMs: number) => Function}
 */
exports.compile = (source, filename, places, dateMs) => {
  const { bun } = process.versions;
  const script = bun ? new Script(source, { filename }) : compileEagerly(source, filename);
  store(places, dateMs, (file) =>
    bun ? buildWithBun(source, file) : fs.writeFileSync(file, script.createCachedData()),
  );
  return script.runInThisContext();
};

/**
 * Returns the place where the file now lies, decompressed.
 * @type {(packed: string, places: string[], dateMs: number) => string | undefined}
 */
exports.unpack = (packed, places, dateMs) => {
  const { brotliDecompressSync } = require('node:zlib');
  return store(places, dateMs, (file) => fs.writeFileSync(file, brotliDecompressSync(fs.readFileSync(packed))));
};

/**
 * Only compiled functions have bytecode, and one run would reach few of them. After a rejected cache, the engine
 * would otherwise hand back the script that it has just compiled lazily.
 * @type {(source: string, filename: string) => Script}
 */
function compileEagerly(source, filename) {
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy --no-compilation-cache');
  const script = new Script(source, { filename });
  setFlagsFromString('--lazy --compilation-cache');
  return script;
}

/**
 * Bun takes bytecode only from the file that its bundler leaves beside a module.
 * @type {(source: string, file: string) => void}
 */
function buildWithBun(source, file) {
  const { execFileSync } = require('node:child_process');
  const input = join(dirname(file), 'input.cjs');
  fs.writeFileSync(input, `module.exports =\n${source}`);
  const options = ['--bytecode', '--target=bun', '--minify', '--outdir=.', `--entry-naming=${basename(file)}`];
  execFileSync(process.execPath, ['build', input, ...options], { cwd: dirname(file), stdio: 'ignore' });
  fs.rmSync(input);
}

/**
 * Returns the first of the places that could be written.
 * @type {(places: string[], dateMs: number, write: (file: string) => void) => string | undefined}
 */
function store(places, dateMs, write) {
  for (const place of places) {
    try {
      publish(place, new Date(dateMs), write);
      return place;
    } catch {
      // On to the next place. With none, every run compiles, and parses with WebAssembly.
    }
  }
  return undefined;
}

/**
 * Lets `write` fill a private folder, then moves its files into place, so that no run reads half of one.
 * @type {(place: string, date: Date, write: (file: string) => void) => void}
 */
function publish(place, date, write) {
  const folder = dirname(place);
  fs.mkdirSync(folder, { recursive: true });
  const draft = fs.mkdtempSync(join(folder, 'draft-'));
  try {
    write(join(draft, basename(place)));
    for (const name of fs.readdirSync(draft)) {
      const file = join(draft, name);
      // Flushed, or a power cut could leave the right date on the wrong bytes.
      fs.appendFileSync(file, '', { flush: true });
      // Whatever the umask: a global install's cache serves every user.
      fs.chmodSync(file, 0o644);
      fs.utimesSync(file, date, date);
      fs.renameSync(file, join(folder, name));
    }
  } finally {
    fs.rmSync(draft, { recursive: true });
  }
}
