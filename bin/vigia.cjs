#!/usr/bin/env node
// Loads the chunks of `dist/` from bytecode that the first run leaves: compiling them anew would cost more than
// everything that the hook does.
const { readdirSync, readFileSync, statSync } = require('node:fs');

const dist = `${__dirname}/../dist`;
const { bun } = process.versions;
// Bytecode is good for one engine, started with one set of flags.
const flags = process.execArgv.filter((word) => word.startsWith('--'));
const home = process.env.LOCALAPPDATA ?? (process.env.HOME && `${process.env.HOME}/.cache`);
// A global install is often not the user's to write to.
const folders = [`${dist}/bytecode`, ...(home ? [`${home}/vigia`] : [])];
// The engine runs damaged bytecode unchecked, and crashes, and a checksum would slow every edit. So a cached file is
// given this date once it is whole on disk, and whatever writes to it later changes the date.
const INTACT_MS = 1e12;
/** @type {Map<string, { exports: object }>} */
const chunks = new Map();

const command = process.argv.includes('--help') || process.argv.includes('-h') ? 'help' : process.argv[2];
if (command !== 'hook') load(command === 'statusline' ? './statusline.cjs' : './cli.cjs');
else if (process.env.VIGIA_OFF !== '1') load('./hook.cjs');

/** @param {string} name */
function load(name) {
  if (!name.startsWith('./')) return require(name);
  const known = chunks.get(name);
  if (known) return known.exports;
  const chunk = { exports: {}, paths: Reflect.get(module, 'paths'), grammarAddon, addEngineFlag };
  chunks.set(name, chunk);
  functionOf(`${dist}/${name}`)(chunk.exports, load, chunk, dist);
  return chunk.exports;
}

/** @param {string} filename */
function functionOf(filename) {
  const source = readFileSync(filename, 'latin1');
  const engine = `${bun ?? process.version}-${process.arch}-${flags.join('').length}`;
  // A chunk starts with its own hash. V8 checks little more than the length of the source.
  const places = folders.map((folder) => `${folder}/${source.slice(2, 18)}-${engine}.cjs`);
  for (const place of places) {
    if (!isIntact(place) || (bun && !isIntact(`${place}.jsc`))) continue;
    try {
      if (bun) return require(place);
      const script = new (require('node:vm').Script)(source, { filename, cachedData: readFileSync(place) });
      if (!script.cachedDataRejected) return script.runInThisContext();
    } catch {
      // It is another user's.
    }
  }
  return require('./cache.cjs').compile(source, filename, places, INTACT_MS);
}

/** @param {string} flag */
function addEngineFlag(flag) {
  if (bun || flags.includes(flag)) return;
  require('node:v8').setFlagsFromString(flag);
  flags.push(flag);
}

/**
 * The path of a grammar's native addon, if one ships for this machine. They ship compressed, to a tenth of their size.
 * @param {string} packageName
 */
function grammarAddon(packageName) {
  if (!packageName.includes('tree-sitter-')) return undefined;
  const prefix = `${packageName.split('/').at(-1)}.${process.platform}-${process.arch}.`;
  const packed = readdirSync(`${dist}/grammars`).find((file) => file.startsWith(prefix));
  if (!packed) return undefined;
  const places = folders.map((folder) => `${folder}/${packed.replace('.br', '')}`);
  return places.find(isIntact) ?? require('./cache.cjs').unpack(`${dist}/grammars/${packed}`, places, INTACT_MS);
}

/** @param {string} path */
function isIntact(path) {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs === INTACT_MS;
  } catch {
    return false;
  }
}
