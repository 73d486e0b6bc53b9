/**
 * The cues that have been derived, by the pattern's source. To derive them all takes a tenth of a second, so the build
 * puts this module into the bundles with the table filled.
 */
export const DERIVED_CUES = new Map<string, readonly string[] | null>();
