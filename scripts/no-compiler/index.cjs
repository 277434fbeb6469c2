#!/usr/bin/env node
// Stands in for node-gyp in a clone. Where their prebuilds do not load, as on ARM Linux, the grammar packages compile
// themselves with it, and without a compiler that would fail `npm ci`. Vigía never loads what they compile.
