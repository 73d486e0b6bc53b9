import { memoised } from '../core/text/memo';
import { couldBeKey, couldBePasswordOrPhrase, couldBeSecret } from './looks';
import { type Confidence, PRIVATE_KEY } from './search';

export interface SecretKey {
  readonly what: string;
  /** Under a name that is only `possible`, the look of the value decides. */
  readonly confidence: Confidence | 'possible';
}

/** In any case, one of these is in every name that `secretKey` knows, or that it is certain of. */
export const NAME_PARTS: Readonly<Record<Confidence, readonly string[]>> = {
  certain: ['passw', 'passphrase', 'token', 'secret', 'apikey', 'api_key', 'api-key'],
  likely: [
    ...['pass', 'pw', 'secret', 'token', 'key', 'cred', 'auth', 'psk', 'sig', 'aes', 'cookie', 'session', 'jwt'],
    ...['bearer', 'community', 'encrypt', '_pin', 'stdin'],
  ],
};

// These patterns read a name as lower-case words with `_` between them: dbPassword is db_password.

// next_page_token  continue_token  automount_service_account_token  public_key  bypass
const HARMLESS =
  /(?:page|next|continue|continuation|idempotency|sync|cancel|unexpected|initial_cluster|automount\w*)_?token$|(?:pub|public)_?keys?$|^(?:old|get)pwd?$|(?:by|com|sur|proxy_|fastcgi_|uwsgi_|grpc_|first_|second_)pass$/;
/** What may follow the key word and leave it the name of the secret itself: `db_password_prod`, `token2`. */
const VARIANT =
  /(?:_?\d{1,3}|_(?:prod|production|stag(?:e|ing)|dev|test|old|new|current|confirm(?:ation)?|again|repeat|verify|value|string|plain|text|raw|hash(?:ed)?|enc(?:rypted|oded)?|b64|base64|hex)){1,3}$/;
/** The first that fits decides. */
const NAMES: readonly (readonly [RegExp, string, SecretKey['confidence']])[] = [
  [/(?:passw(?:or)?d|passphrase)$/, 'password', 'certain'],
  [/token$/, 'token', 'certain'],
  // client_secret  aws_secret_access_key  secret_key_base
  [/(?:client|app|api|shared|jwt)_?secret$|secret_?access_?key$|secret_key_base$/, 'secret key', 'certain'],
  [/api_?key$/, 'API key', 'certain'],
  // client_key_data  private_key
  [/key_data$|priv(?:ate)?_?key$/, PRIVATE_KEY, 'likely'],
  // db_pass  storepass  dbpw  passwords  masterauth
  [/.pass$|pwd?$|pass_?(?:words|code|phrase)$|masterauth$/, 'password', 'likely'],
  // The name of a Secret: existing_secret  image_pull_secret  tls_secret
  [/(?:existing|pull|tls|cert|ca)_secret$/, 'secret key', 'possible'],
  // vault_secret  secret_id  encryption_key  PresharedKey  Salt's aes
  [/_secret$|secret_id$|(?:^|_)(?:credentials?|creds|psk|aes)$|erlang_cookie$/, 'secret key', 'likely'],
  [
    /(?:access|account|admin|aes|app|application|auth|certificate|consumer|crypt|enc|encryption|hmac|jwt|licen[cs]e|master|recovery|root|secret|session|shared|signing|subscription|unseal|webhook)_?key$/,
    'secret key',
    'likely',
  ],
  [/(?:api|access|auth)_tokens$|api_?keys$|(?:^|_)jwt$/, 'token', 'likely'],
  [/(?:^|_)(?:r[ow]|snmp_)community$|_pin$/, 'password', 'likely'],
  // The name of something about a secret: token_file  secret_name  key_id
  [/_(?:file|path|dir|name|names|ref|url|uri|type|ttl|id|uid|version|fingerprint)$/, '', 'possible'],
  [/passw|(?:^|_)(?:pass|pwd)(?:_|$)/, 'password', 'possible'],
  [/token|(?:^|_)(?:bearer|cookie|session|sessionid)$|sessionid$/, 'token', 'possible'],
  [
    /secret|credential|psk|keys?$|(?:^|_)(?:key_|basic_auth|(?:auth|authorization|sig|signature|encrypt|community|stdin)$)/,
    'secret key',
    'possible',
  ],
];

function lookUp(words: string): SecretKey | undefined {
  const [, what, confidence] = NAMES.find(([pattern]) => pattern.test(words)) ?? [];
  return what && confidence && !HARMLESS.test(words) ? { what, confidence } : undefined;
}

/** What the value of a key, flag or variable with this name would be, if it would be a secret. */
export const secretKey = memoised((name): SecretKey | undefined => {
  // In camel case or with a dash, secretKey as often names a key of a Secret.
  if (/secret_key$/i.test(name)) return { what: 'secret key', confidence: 'certain' };
  const words = name
    .slice(-64)
    .replace(/(?<=[a-z\d])(?=[A-Z])|[^A-Za-z\d]+/g, '_')
    .toLowerCase();
  const plain = words.replace(VARIANT, '');
  const key = lookUp(plain);
  return key?.confidence === 'certain' && plain !== words ? { ...key, confidence: 'likely' } : key;
});

/** Whether a value looks secret enough for a name that only hints at one. A `key` is mostly a name or a UID. */
export function fitsHint(name: string, value: string): boolean {
  if (/pass|pwd/i.test(name)) return couldBePasswordOrPhrase(value);
  return /^(?:-*|\w+\.)keys?$/i.test(name) || (/keys?$/i.test(name) && value.includes('-'))
    ? couldBeKey(value)
    : couldBeSecret(value);
}
