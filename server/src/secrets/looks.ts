// What the look of a value says, where its place does not settle whether it is a secret.

/** More of a value would not change the answer. */
const SAMPLE = 256;

// <masked>  ********  REDACTED  $DB_PASSWORD  {{ pillar.password }}  %s  (*bool)(nil)  19 bytes
const PLACEHOLDERS = [
  /^(?:(?:<|\\u003c)[a-zA-Z][a-zA-Z_ -]{0,64}(?:[>"'‘\\:]|$)|%[sqv]$|%\(|\$[({]|\{[{%]|\(\*|\.{3}|…)/,
  /^\$(?:[A-Z_][A-Z\d_]*|[a-zA-Z_]+)(?![\w!])/,
  /^(?:\*{3}|[*xX#•./-]+$)|\*{3}$|^\d{1,9} bytes$/,
  /^\W{0,3}(?:redacted|masked|hidden|omitted|filtered|removed|sanitized|scrubbed|data\+omitted)\b/i,
  /^(?:true|false|yes|no|on|off|nil|null|none|undefined|unset|empty|optional|required|string|0x(?:0000)?[\da-f]{1,12})$/i,
  // The volumes that hold a service account's token: kube-api-access-x7k2p  default-token-x7k2p
  /^(?:kube-api-access|[a-z\d./-]{1,128}-token)-[a-z\d]{5}$/,
];
// /etc/kubernetes/token  /root  salt://keys/db  tls.key
const PATH =
  /^(?:\.{0,2}|~)\/(?:[\w.@-]+\/|[a-z.]+$)|^(?:[A-Za-z]:\\|(?:file|salt|sdb):\/\/)|\.(?:pem|key|crt|csv|txt|conf|json|ya?ml)$/;
// kube-system  db.shop.svc  401-Unauthorized  v1.29.3  2024-03-05T08:14:06Z  1h30m  512Mi  https://db/shop
const ORDINARY = [
  /^[-./_]{0,3}(?:[a-z\d]+|[A-Z][A-Za-z]*|[A-Z]+\d+)(?:[-./:_@+~]{1,3}(?:[a-z\d]+|[A-Z][A-Za-z]*|[A-Z]+\d+))+\/?$/,
  /^\d[\d:.,TZ+-]*$|^(?:\d[\d.]*(?:[nuµm]?s|[mhd]|[kKMGT]i?B?))+$|^[a-z]{2,12}:\/\/|^v\d+(?:alpha|beta)\d+$/,
];
// retry=3   (spec=a   UID:"a   &oauth2.Token   #<Net::SSH   #key:   load(1)   items[0]   (x509)   map[a:1   Spec{Replicas:1
const STRUCTURED =
  /^\(?[\w.-]+(?:=.|:")|^&\w+\.\w|^#(?:<|[\w.-]+:$)|^[\w.*&]*[([{<].*[)\]}>]$|[[{]\w*:|^[\w.]*[)\]}]+$/;
// 9f86d081884c7d659a2feaa0c55ad015   b54f1d0c-7c1e-4f0a-9d3b-2a6f0e8c1d77
const HEX = /^(?:[\da-f]{24}[\da-f]*|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
// Pod  beta  README  API, but not Xkqw
const SYLLABLES =
  /(?<![A-Za-z\d+])[A-Z]{4,64}(?![A-Za-z\d+])|API|[A-Z]?(?=[a-z]{0,2}[aeiouy])[a-z]{3,64}|[A-Z](?=[a-z]?[aeiouy])[a-z]{2}/g;
// purple-otter-canoe   Purple.Otter.Canoe
const JOINED_WORDS = /^[A-Z]?[a-z]{3,16}(?<joint>[-_.+])[A-Z]?[a-z]{3,16}(?:\k<joint>[A-Z]?[a-z]{3,16}){1,8}\d{0,4}$/;
/** Names of objects, hosts and options are joined words too, but they draw on technical words. */
const TECHNICAL_WORD =
  /kube|salt|secret|token|pass|auth|cred|config|serv|cluster|default|admin|manage|control|system|user|file|cert|client|node|local|example|test|api|key|\.(?:com|org|net)$/i;
// inserted!   Done!!
const EXCLAMATION = /^[A-Z]?[a-z]+!+$/;

/** Something that stands where a secret would: a mask, a variable, a path, or nothing. */
export function isStandIn(value: string): boolean {
  if (value.trim() === '' || PLACEHOLDERS.some((pattern) => pattern.test(value))) return true;
  return PATH.test(value) && !looksRandom(value);
}

/** Empty, or what redaction left. In a Secret's data anything else is a value, however it looks. */
export function isMasked(value: string): boolean {
  return /^(?:\**|(?:Kioq)*(?:Kg==|Kio=)?|""|<masked>)$/.test(value.slice(0, 4096));
}

/** A name, a host, a number, a time or an address: text that a log needs, and that stands all over it. */
export function isOrdinary(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  return ORDINARY.some((pattern) => pattern.test(sample)) && !looksRandom(sample);
}

/** Both cases, mixed as a generator mixes them and as `v1beta1PodSpec` does not. */
export function looksRandom(word: string): boolean {
  const length = Math.min(word.length, SAMPLE);
  let [upper, lower, breaks, previous] = [0, 0, 0, ''];
  for (let index = 0; index < length; index++) {
    const code = word.charCodeAt(index);
    const sort = code >= 0x61 && code <= 0x7a ? 'lower' : code >= 0x41 && code <= 0x5a ? 'upper' : 'other';
    if (sort === 'upper') upper++;
    else if (sort === 'lower') lower++;
    if (index > 0 && sort !== previous && !(previous === 'upper' && sort === 'lower')) breaks++;
    previous = sort;
  }
  if (length < 10 || Math.min(upper, lower) < 0.15 * length || breaks < 0.25 * length) return false;
  return word.slice(0, length).replace(SYLLABLES, '').length > 0.5 * length;
}

/** `hunter2` or `p@ssword!`: enough right after the word "password", where prose could follow as well. */
export function couldBePassword(value: string): boolean {
  const sample = value.slice(0, SAMPLE);
  if (sample.length < 6 || /\s|^(?:sha\d{1,3}|md5):/i.test(sample) || isStandIn(sample)) return false;
  if (looksRandom(sample) || HEX.test(sample)) return true;
  return /[a-z]/i.test(sample) && /[\d!#$%^&]|\w\*\w/.test(sample) && !STRUCTURED.test(sample) && !isOrdinary(sample);
}

/** The same, or a passphrase. That looks like an object's name, so it counts only where a password is expected. */
export function couldBePasswordOrPhrase(value: string): boolean {
  return couldBePassword(value) || (JOINED_WORDS.test(value) && !TECHNICAL_WORD.test(value));
}

/** `Summer2024!`, but not `web01` or a hash: enough wherever a secret is spoken of. */
export function standsOut(value: string): boolean {
  if (value.length < 8 || EXCLAMATION.test(value) || !couldBePassword(value)) return false;
  return (/[a-z]/.test(value) && /[A-Z]/.test(value)) || /[!#$^*]/.test(value);
}

/** `tangerine42`, but not `minion01`: enough under a name that hints at a secret, or a few words from one. */
export function couldBeSecret(value: string): boolean {
  return standsOut(value) || (value.length >= 10 && !EXCLAMATION.test(value) && couldBePassword(value));
}

/** What a generator makes, in any alphabet. Ids look the same, so it takes a name such as `key` as well. */
export function couldBeKey(value: string): boolean {
  return standsOut(value) || (value.length >= 16 && !value.includes('-') && couldBePassword(value));
}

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
