import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // The pass is a deep chain of small calls, which V8 would inline into each of their callers and so compile many times
  // over: on 100 MB that takes a third of the CPU time, and gains less than it costs.
  '--max-inlined-bytecode-size-cumulative=150',
  // By default the heap may grow to four times what is live before it is collected.
  '--heap-growing-percent=100',
];

/** For a process of our own. */
export function tuneV8(): void {
  // Chromium can freeze V8's flags, and to set one is then fatal.
  if (!process.versions.electron) setFlagsFromString(FLAGS.join(' '));
}
