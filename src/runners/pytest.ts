import type { Runner } from './runner.ts';

export const pytest: Runner = {
  command: /^py\.?test /,
  flags: {
    off: /^--collect-only$/,
    exclude: /^--(?:ignore|ignore-glob|deselect)=/,
    skip: /^-[km]=.*\bnot /,
    floor: /^--(?:cov-)?fail-under=/,
    retries: /^--reruns=/,
  },
  ambiguousFlags: { pick: /^-k=/ },
  settings: {
    exclude: /(?<=pytest\.(?:ini_options\.)?)norecursedirs$/,
    include: /(?<=pytest\.(?:ini_options\.)?)(?:testpaths|python_files)$/,
    floor: /(?<=report\.)fail_under$/,
  },
};
