// Kubernetes lists as client-go logs them, for inputs that are too large to keep in the repository.
export const ROW_BYTES = 16;

const varint = (value: number): number[] => (value < 128 ? [value] : [(value % 128) + 128, ...varint(value >>> 7)]);

/** A field of bytes. */
export function field(number: number, ...parts: readonly (string | Buffer)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([number * 8 + 2, ...varint(content.length)]), content]);
}

/** The rows that Go's `hex.Dump` gives for a list of these items. */
export function dumpOfList(kind: string, items: readonly Buffer[]): string[] {
  const content = Buffer.concat(items.map((item) => field(2, item)));
  const body = Buffer.concat([Buffer.from('k8s\0'), field(1, field(1, 'v1'), field(2, kind)), field(2, content)]);
  return Array.from({ length: Math.ceil(body.length / ROW_BYTES) }, (_, row) => {
    const bytes = body.subarray(row * ROW_BYTES, (row + 1) * ROW_BYTES);
    const digits = bytes.toString('hex').replace(/../g, '$& ').padEnd(48);
    const text = bytes.toString('latin1').replace(/[^ -~]/g, '.');
    return `${(row * ROW_BYTES).toString(16).padStart(8, '0')}  ${digits.slice(0, 24)} ${digits.slice(24)} |${text}|`;
  });
}
