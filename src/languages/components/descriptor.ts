import { typescript } from '../javascript/descriptor.ts';
import type { Descriptor } from '../language.ts';
import { COMPONENT_ENDINGS } from './endings.ts';

/** Vue, Svelte and Astro. They and plain scripts import each other, so one language reads them all. */
export const components: Descriptor = { ...typescript, ends: COMPONENT_ENDINGS };
