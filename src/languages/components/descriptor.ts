import { typescript } from '../javascript/descriptor.ts';
import type { Descriptor } from '../language.ts';

/** Vue, Svelte and Astro. They and plain scripts import each other, so one language reads them all. */
export const components: Descriptor = { ...typescript, ends: ['.vue', '.svelte', '.astro'] };

export const isComponent = (path: string) => components.ends.some((end) => path.endsWith(end));
