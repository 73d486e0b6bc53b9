import { fileURLToPath } from 'node:url';

/** The checkout, so that a script works from any folder. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));
