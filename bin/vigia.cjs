#!/usr/bin/env node
// Loads the chunks of `dist/` from bytecode that the first run leaves: compiling them anew would cost more than
// everything that the hook does.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { Script } = require('node:vm');

const dist = `${__dirname}/../dist`;
// Bytecode is good for one engine, started with one set of flags.
const engine = `${process.versions.bun ?? process.version}-${process.arch}-${process.execArgv.length}`;
/** @type {Map<string, { exports: object, paths: string[] }>} */
const chunks = new Map();

const command = process.argv[2] ?? '';
if (command !== 'hook') load(command === 'statusline' ? './statusline.cjs' : './cli.cjs');
else if (process.env.VIGIA_OFF !== '1') load('./hook.cjs');

/** @param {string} name */
function load(name) {
  if (!name.startsWith('./')) return require(name);
  const known = chunks.get(name);
  if (known) return known.exports;
  const chunk = { exports: {}, paths: require.main?.paths ?? [] };
  chunks.set(name, chunk);
  compile(`${dist}/${name}`).runInThisContext()(chunk.exports, load, chunk, dist);
  return chunk.exports;
}

/** @param {string} filename */
function compile(filename) {
  const source = readFileSync(filename, 'latin1');
  // A chunk starts with its own hash. The engine checks little more than the length of the source.
  const name = `${source.slice(2, 18)}-${engine}`;
  const home = process.env.LOCALAPPDATA ?? (process.env.HOME && `${process.env.HOME}/.cache`);
  // A global install is often not the user's to write to.
  const folders = [`${dist}/bytecode`, ...(home ? [`${home}/vigia`] : [])];
  for (const folder of folders) {
    const cachedData = existsSync(`${folder}/${name}`) && readFileSync(`${folder}/${name}`);
    const script = cachedData && new Script(source, { filename, cachedData });
    if (script && !script.cachedDataRejected) return script;
  }

  // Only compiled functions have bytecode, and one run would reach few of them.
  const v8 = process.versions.bun ? undefined : require('node:v8');
  v8?.setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename });
  v8?.setFlagsFromString('--lazy');
  for (const folder of folders) {
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${folder}/${process.pid}`, script.createCachedData());
      renameSync(`${folder}/${process.pid}`, `${folder}/${name}`);
      break;
    } catch {
      // On to the next place; with none, every run compiles.
    }
  }
  return script;
}
