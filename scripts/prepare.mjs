// Builds `dist/`, which is not committed, whenever npm installs or packs this package from its source.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// A global install from git, or one that omits development packages, arrives without the build tools.
if (!existsSync('node_modules/rolldown')) {
  const here = '--global=false --location=project --install-links=false --prefix .';
  execSync(`npm ci ${here} --include=dev --ignore-scripts --no-audit --no-fund`, { stdio: ['ignore', 2, 2] });
}
execSync('npm run build', { stdio: ['ignore', 2, 2] });
