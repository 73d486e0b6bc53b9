/** Each is above what real logs bring. docs/limits.md says what happens past each. */
export const LIMITS = {
  /** kubectl 1.17 writes a 14 MB hexdump, which a JSON log holds on one line. */
  lineBytes: 32 * 2 ** 20,
  recordLines: 500_000,
  recordCharacters: 64 * 2 ** 20,
  wrapperDepth: 8,
  /** Hosts, pods or processes whose records, requests or jobs are open at one time. */
  openSources: 1024,
  /** Requests of one process that wait for a response. */
  openRequests: 512,
  problems: 5000,
} as const;
