import { randomInt } from 'node:crypto';
import type { Alias } from './aliases';
import { Networks, numberOf, octetsOf } from './networks';

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
// 10.0.0.11   10.96.0.0/16   ip-10-0-0-11   11.0.0.10.in-addr.arpa, but not v1.2.3.4 or 1.3.6.1.4
const IPV4 = new RegExp(
  String.raw`(?<![\d%]|\d\.|\bv|\\x|\\u)(?<address>${OCTET}(?:(?:\.${OCTET}){3}(?!\.\d{1,3}(?!\d))|(?<!\d{4}-\d{1,3}|ec2)(?:-${OCTET}){3}))(?!\d)(?=/(?<bits>\d\d?)(?!\d)|(?<reversed>\.in-addr)|)`,
  'g',
);
// Global, unique local and link-local addresses
const IPV6 =
  /(?<![\da-z]|[\da-f:]:(?<![g-z].:))(?<first>[23][\da-f]{3}|f[cde][\da-f]{2})(?<rest>(?::[\da-f]{0,4}){2,7})(?![\da-z])/gi;
// 52:54:00:ab:12:cd, and not a part of a fingerprint.
const MAC =
  /(?<![\da-f]|\b[\da-f]{2}[:-])[\da-f]{2}(?<sign>[:-])(?:[\da-f]{2}\k<sign>){4}[\da-f]{2}(?![\da-z]|[:-][\da-f]{2}\b)/gi;
// Broadcast, none, Calico's ee:ee:ee:ee:ee:ee, multicast, and a time such as 27-01-02-12-00-00
const NO_DEVICE = /^(..)(?:.\1){5}$|^(?:01.00.5e|33.33)|^[\d-]+$/;
// ip-10-0-0-11   ec2-3-91-4-7
const CLOUD_PREFIX = /(?:ip|ec2)-$/;

interface Ipv4 {
  readonly address: number;
  readonly bits: number;
  readonly isSure: boolean;
  write(address: number): string;
}

function ipv4Of({ groups, index, input }: RegExpExecArray): Ipv4 {
  const sign = groups?.address?.includes('.') ? '.' : '-';
  const inOrder = (octets: string[]): string[] => (groups?.reversed ? octets.reverse() : octets);
  return {
    address: numberOf(inOrder(groups?.address?.split(sign) ?? [])),
    bits: Number(groups?.bits ?? 32),
    isSure: sign === '.' || CLOUD_PREFIX.test(input.slice(Math.max(0, index - 4), index)),
    write: (address) => inOrder(octetsOf(address)).join(sign),
  };
}

function replaceMatches(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): string {
  let [replaced, done] = ['', 0];
  for (const match of text.matchAll(pattern)) {
    replaced += text.slice(done, match.index) + replace(match);
    done = match.index + match[0].length;
  }
  return replaced + text.slice(done);
}

const inCaseOf = (written: string, alias: string): string => (/[A-F]/.test(written) ? alias.toUpperCase() : alias);

/** Aliases for IP and MAC addresses. */
export class Addresses {
  private readonly networks = new Networks();
  /** The groups of IPv6 addresses, each with one alias in any place, so that a shared prefix stays shared. */
  private readonly groups = new Map<string, string>();
  private readonly macs = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(private readonly record: (alias: Alias) => void) {}

  /** Only the networks need be known beforehand, so that no alias is one of them. */
  learn(text: string): void {
    for (const match of text.matchAll(IPV4)) {
      const { address, bits, isSure } = ipv4Of(match);
      if (isSure) this.networks.add(address, bits);
    }
  }

  restore({ kind, original, alias }: Alias): void {
    const keep = (aliases: Map<string, string>, from: string, to: string): void => {
      aliases.set(from, to);
      this.taken.add(to);
    };
    if (kind === 'MAC address') keep(this.macs, original, alias);
    else if (!original.includes(':')) this.networks.restore(numberOf(original.split('.')), numberOf(alias.split('.')));
    else
      for (const { 0: group, index } of original.matchAll(/(?<=:0*)[1-9a-f][\da-f]*/g))
        keep(this.groups, group, alias.slice(index, index + group.length));
  }

  replace(text: string): string {
    const withIpv4 = replaceMatches(text, IPV4, (match) => this.ofIpv4(match));
    const withIpv6 = replaceMatches(withIpv4, IPV6, (match) => this.ofIpv6(match));
    return replaceMatches(withIpv6, MAC, (match) => this.ofMac(match));
  }

  private ofIpv4(match: RegExpExecArray): string {
    const { address, bits, isSure, write } = ipv4Of(match);
    const alias = isSure || this.networks.has(address) ? this.networks.aliasOf(address, bits) : address;
    if (alias !== address)
      this.record({ kind: 'IP address', original: octetsOf(address).join('.'), alias: octetsOf(alias).join('.') });
    return write(alias);
  }

  private ofIpv6({ 0: written, groups }: RegExpExecArray): string {
    if (!written.includes('::') && written.split(':').length < 8) return written;
    const [first, rest] = [groups?.first?.toLowerCase(), groups?.rest?.toLowerCase() ?? ''];
    // Zeros stay, so that the short and the long form of an address agree. So does the 1 of a gateway.
    const alias = first + rest.replace(/[1-9a-f][\da-f]*/g, (group) => (group === '1' ? group : this.ofGroup(group)));
    if (alias !== first + rest) this.record({ kind: 'IP address', original: first + rest, alias });
    return inCaseOf(written, alias);
  }

  private ofGroup(group: string): string {
    return this.invent(this.groups, group, () =>
      randomInt(Math.max(2, 16 ** (group.length - 1)), 16 ** group.length).toString(16),
    );
  }

  private ofMac({ 0: written, groups }: RegExpExecArray): string {
    if (NO_DEVICE.test(written.toLowerCase())) return written;
    const original = written.toLowerCase().replaceAll('-', ':');
    // 02 marks an address that no maker has assigned.
    const alias = this.invent(this.macs, original, () =>
      (2 ** 41 + randomInt(2 ** 40)).toString(16).padStart(12, '0').replace(/..\B/g, '$&:'),
    );
    this.record({ kind: 'MAC address', original, alias });
    return inCaseOf(written, alias.replaceAll(':', groups?.sign ?? ':'));
  }

  private invent(aliases: Map<string, string>, original: string, draw: () => string): string {
    let alias = aliases.get(original);
    // The last group of its length may be left with only itself.
    for (let tries = 0; alias === undefined; tries++) {
      const drawn = draw();
      if (!this.taken.has(drawn) && (drawn !== original || tries > 100)) alias = drawn;
    }
    aliases.set(original, alias);
    this.taken.add(alias);
    return alias;
  }
}
