#!/usr/bin/env node
// Runs the smallest bundle that serves the command, from bytecode that earlier runs left: compiling it anew would
// cost more than everything that the hook does.
const command = process.argv[2] ?? '';
if (command !== 'hook' || process.env.VIGIA_OFF !== '1')
  launch(['hook', 'statusline'].includes(command) ? command : 'cli');

/** @param {string} name */
function launch(name) {
  const fs = require('node:fs');
  const dist = `${__dirname}/../dist`;
  const source = fs.readFileSync(`${dist}/${name}.cjs`, 'latin1');
  // A bundle starts with its own hash. The engine checks little more than the length of the source.
  const key = `${name}-${source.slice(2, 18)}-${process.versions.bun ?? process.version}-${process.arch}`;
  const home = process.env.LOCALAPPDATA ?? (process.env.HOME && `${process.env.HOME}/.cache`);
  const places = [`${dist}/bytecode`, ...(home ? [`${home}/vigia`] : [])];

  const stored = places.map((place) => `${place}/${key}`).findLast(fs.existsSync);
  const bytes = stored ? fs.readFileSync(stored) : Buffer.from('\n');
  const headerEnd = bytes.indexOf('\n');
  const cachedData = stored ? bytes.subarray(headerEnd + 1) : undefined;
  const script = new (require('node:vm').Script)(source, { filename: `${dist}/${name}.cjs`, cachedData });
  /** @type {{ paths: string[], exports: { route?: string } }} */
  const bundle = { paths: module.paths, exports: {} };
  script.runInThisContext()(bundle, require, dist);

  // Only functions that have run have bytecode, so it is saved again whenever a run takes a new route.
  process.on('exit', () => {
    const routes = script.cachedDataRejected ? [] : bytes.toString('latin1', 0, headerEnd).split(' ');
    const route = bundle.exports.route ?? name;
    if (routes.includes(route)) return;
    const data = Buffer.concat([Buffer.from(`${[...routes, route].join(' ')}\n`), script.createCachedData()]);
    for (const place of places) {
      try {
        fs.mkdirSync(place, { recursive: true });
        fs.writeFileSync(`${place}/${process.pid}`, data);
        return fs.renameSync(`${place}/${process.pid}`, `${place}/${key}`);
      } catch {
        // A global install is often not the user's to write to.
      }
    }
  });
}
