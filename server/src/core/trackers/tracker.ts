/**
 * What is left of a record once the trackers have had it. A `loose` one is for the rules to judge. A `tracked` one is
 * part of something that they will be told of, but may still expose a secret. A `spent` one has nothing more to give:
 * a body, which is judged by its kind, or words that only repeat another record's.
 */
export type Handling = 'untracked' | 'tracked' | 'consumed';
