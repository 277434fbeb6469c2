#!/usr/bin/env node
// Loads the chunks of `dist/` from bytecode that the first run leaves: compiling them anew would cost more than
// everything that the hook does.
const { existsSync, readFileSync } = require('node:fs');

const dist = `${__dirname}/../dist`;
const { bun } = process.versions;
// Bytecode is good for one engine, started with one set of flags.
const engine = `${bun ?? process.version}-${process.arch}-${process.execArgv.length}`;
const home = process.env.LOCALAPPDATA ?? (process.env.HOME && `${process.env.HOME}/.cache`);
// A global install is often not the user's to write to.
const folders = [`${dist}/bytecode`, ...(home ? [`${home}/vigia`] : [])];
/** @type {Map<string, { exports: object, paths: string[] }>} */
const chunks = new Map();

const command = process.argv.includes('--help') || process.argv.includes('-h') ? 'help' : process.argv[2];
if (command !== 'hook') load(command === 'statusline' ? './statusline.cjs' : './cli.cjs');
else if (process.env.VIGIA_OFF !== '1') load('./hook.cjs');

/** @param {string} name */
function load(name) {
  if (!name.startsWith('./')) return require(name);
  const known = chunks.get(name);
  if (known) return known.exports;
  const chunk = { exports: {}, paths: require.main?.paths ?? [] };
  chunks.set(name, chunk);
  functionOf(`${dist}/${name}`)(chunk.exports, load, chunk, dist);
  return chunk.exports;
}

/** @param {string} filename */
function functionOf(filename) {
  const source = readFileSync(filename, 'latin1');
  // A chunk starts with its own hash. V8 checks little more than the length of the source.
  const places = folders.map((folder) => `${folder}/${source.slice(2, 18)}-${engine}.cjs`);
  for (const place of places) {
    if (!existsSync(place)) continue;
    if (bun) return require(place);
    const script = new (require('node:vm').Script)(source, { filename, cachedData: readFileSync(place) });
    if (!script.cachedDataRejected) return script.runInThisContext();
  }
  return require('./compile.cjs').compile(source, filename, places);
}
