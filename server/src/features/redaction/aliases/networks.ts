// An IPv4 address keeps its host part and moves to another network. Addresses are numbers of 32 bits here.

import { randomInt } from 'node:crypto';
import { addTo } from '../../../core/state/lists';

interface Range {
  readonly start: number;
  readonly bits: number;
  /** An alias differs from its original within so many leading bits. */
  readonly networkBits: number;
}

export const numberOf = (octets: readonly string[]): number =>
  octets.reduce((sum, octet) => 256 * sum + Number(octet), 0);
export const octetsOf = (address: number): string[] => [24, 16, 8, 0].map((shift) => String((address >>> shift) & 255));
const prefixOf = (address: number, bits: number): number => address - (address % 2 ** (32 - bits));
const range = (start: string, bits: number, networkBits: number): Range => ({
  start: numberOf(start.split('.')),
  bits,
  networkBits,
});

const PUBLIC = range('0.0.0.0', 0, 16);
const RANGES = [
  // RFC 1918 and RFC 6598
  ...[range('10.0.0.0', 8, 16), range('172.16.0.0', 12, 16), range('192.168.0.0', 16, 24), range('100.64.0.0', 10, 16)],
  // These stay: "this network", loopback, link-local, multicast and netmasks.
  ...[range('0.0.0.0', 8, 8), range('127.0.0.0', 8, 8), range('169.254.0.0', 16, 16), range('224.0.0.0', 3, 3)],
];
/** Of the 65,535 ways to move a public network. */
const MOST_TRIES = 8192;

const rangeOf = (address: number): Range =>
  RANGES.find(({ start, bits }) => prefixOf(address, bits) === start) ?? PUBLIC;
const networkOf = (address: number): number => prefixOf(address, rangeOf(address).networkBits);
const digitsOf = (octet: number): number => Number(octet > 9) + Number(octet > 99);

function hasSameShape(a: number, b: number): boolean {
  return (
    [24, 16, 8].every((shift) => digitsOf((a >>> shift) & 255) === digitsOf((b >>> shift) & 255)) &&
    rangeOf(a) === rangeOf(b)
  );
}

export class Networks {
  private readonly seen = new Set<number>();
  /** `start/bits` of the subnets that span several networks. */
  private readonly subnets = new Set<string>();
  /** By subnet, its networks. They move together. Made when it is first needed. */
  private members: Map<string, number[]> | undefined = undefined;
  private readonly moved = new Map<number, number>();
  private readonly taken = new Set<number>();
  /** With the other networks of their subnets, which other aliases should avoid. */
  private readonly reserved = new Set<number>();

  /** `bits` is the length of the prefix, if the address was written with one. */
  add(address: number, bits: number): void {
    const own = rangeOf(address);
    if (bits <= own.bits) return;
    this.seen.add(networkOf(address));
    if (bits < own.networkBits && bits > 8) this.subnets.add(`${prefixOf(address, bits)}/${bits}`);
  }

  has(address: number): boolean {
    return this.seen.has(networkOf(address));
  }

  restore(address: number, alias: number): void {
    this.seen.add(networkOf(address));
    this.assign(networkOf(address), networkOf(alias));
  }

  aliasOf(address: number, bits: number): number {
    const [own, network] = [rangeOf(address), networkOf(address)];
    // 10.0.0.0/8 names the whole range.
    if (own.bits === own.networkBits || (bits <= own.bits && address === own.start)) return address;
    if (!this.moved.has(network)) {
      const { key, bits: subnetBits } = this.subnetOf(network);
      this.members ??= this.groupBySubnet();
      const together = [...new Set([network, ...(this.members.get(key) ?? [])])];
      if (!this.move(together, subnetBits)) this.move([network], own.networkBits);
    }
    return (this.moved.get(network) ?? network) + address - network;
  }

  private subnetOf(network: number): { key: string; bits: number } {
    const keyAt = (bits: number): string => `${prefixOf(network, bits)}/${bits}`;
    let { bits } = rangeOf(network);
    while (bits < rangeOf(network).networkBits && !this.subnets.has(keyAt(bits))) bits++;
    return { key: keyAt(bits), bits };
  }

  private groupBySubnet(): Map<string, number[]> {
    const members = new Map<string, number[]>();
    for (const network of this.seen) addTo(members, this.subnetOf(network).key, network);
    return members;
  }

  /** Flips the same bits in all of them, which keeps every prefix that they share. */
  private move(networks: readonly number[], subnetBits: number): boolean {
    const { bits, networkBits } = rangeOf(networks[0] ?? 0);
    const [count, step] = [2 ** (networkBits - bits), 2 ** (32 - networkBits)];
    const fits = (flip: number, isFresh: boolean): boolean =>
      flip !== 0 &&
      networks.every((network) => {
        const [alias, before] = [(network ^ flip) >>> 0, this.moved.get(network)];
        if (before !== undefined) return alias === before;
        return hasSameShape(network, alias) && !this.taken.has(alias) && !(isFresh && this.seen.has(alias));
      });
    const subnetAfter = (flip: number): number[] => {
      const start = prefixOf(((networks[0] ?? 0) ^ flip) >>> 0, subnetBits);
      return Array.from({ length: 2 ** (networkBits - subnetBits) }, (_, index) => start + index * step);
    };
    const isApart = (flip: number): boolean =>
      prefixOf(flip, subnetBits) === 0 ||
      subnetAfter(flip).every(
        (it) => !this.reserved.has(it) && !this.seen.has(it) && this.subnetOf(it).bits === networkBits,
      );
    // Best is a subnet that starts where it should, and holds no address of the original.
    const preferences = [
      (flip: number) => prefixOf(flip, subnetBits) === flip && fits(flip, true) && isApart(flip),
      (flip: number) => fits(flip, true) && isApart(flip),
      (flip: number) => fits(flip, false),
    ];
    // An odd stride visits every value once.
    const [first, stride] = [randomInt(count), 2 * randomInt(count) + 1];
    for (const isGood of preferences) {
      for (let tries = 0; tries < Math.min(count, MOST_TRIES); tries++) {
        const flip = ((first + tries * stride) % count) * step;
        if (!isGood(flip)) continue;
        for (const network of networks) this.assign(network, (network ^ flip) >>> 0);
        for (const network of subnetAfter(flip)) this.reserved.add(network);
        return true;
      }
    }
    // All others of its shape are taken, as when a bundle uses each of 192.168.0 to 192.168.9. Two then share an alias.
    const [only] = networks;
    const twin =
      only === undefined || networks.length > 1
        ? undefined
        : [...this.taken].find((alias) => alias !== only && hasSameShape(only, alias));
    if (only !== undefined && twin !== undefined) this.assign(only, twin);
    return twin !== undefined;
  }

  private assign(network: number, alias: number): void {
    this.moved.set(network, alias);
    this.taken.add(alias);
    this.reserved.add(alias);
  }
}
