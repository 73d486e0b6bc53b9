// cGFzc3dvcmQ=, in either alphabet and with or without its padding
const BASE64 = /^[\w+/-]{4}[\w+/-]*={0,2}$/;
const NOT_TEXT = /[^ -~\t\r\n]/;

/** The bytes that a value stands for, one character each, if it is base64 of ASCII text. */
export function textOfBase64(value: string): string | undefined {
  if (!BASE64.test(value) || NOT_TEXT.test(decodeBase64(value.slice(0, 16)))) return undefined;
  const text = decodeBase64(value);
  return NOT_TEXT.test(text.slice(0, 48)) ? undefined : text;
}

/** As Kubernetes writes it, with its padding. */
export function isBase64OfText(value: string): boolean {
  return value.length % 4 === 0 && value.length >= 8 && textOfBase64(value.slice(0, 64)) !== undefined;
}

export function decodeBase64(value: string): string {
  return Buffer.from(value, 'base64').toString('latin1');
}

/** The characters that a text turns into inside longer base64, for each of the three places where it can start. */
export function spellingsInBase64(text: string): string[] {
  const bytes = Buffer.from(text);
  return [0, 1, 2].map((shift) => {
    const encoded = Buffer.concat([Buffer.alloc(shift), bytes]).toString('base64');
    return encoded.slice(Math.ceil((8 * shift) / 6), Math.floor((8 * (shift + bytes.length)) / 6));
  });
}
