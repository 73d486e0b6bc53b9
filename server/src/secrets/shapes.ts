import { couldBePassword, couldBePasswordOrPhrase, couldBeSecret, isStandIn } from './looks';
import { type Confidence, cued, SECRET_VALUE, type Search, type Secret } from './search';

/** A secret that is known by its own look or by the words around it. */
interface Shape {
  readonly what: string;
  readonly cues: readonly string[];
  /** Has the group `secret`. */
  readonly pattern: RegExp;
  readonly passes?: (value: string) => boolean;
}

// A least length is written `x{8}x*`: for `x{8,}` V8 keeps a stack, which a few megabytes overflow.
const CERTAIN: readonly Shape[] = [
  {
    // -H "Authorization: Bearer 4f9a…"   "Authorization":["Bearer 4f9a…"]
    what: 'bearer token',
    cues: ['authorization'],
    pattern: /authorization[\\"':=[ ]{1,9}(?:bearer|negotiate) (?<secret>[\w.~+/:=-]{3}[\w.~+/:=-]*)/diy,
  },
  {
    // invalid header "Bearer 4f9a0c1d2e3b4a5f"; the digit sets it apart from "bearer authentication"
    what: 'bearer token',
    cues: ['bearer'],
    pattern: /\bbearer (?=[a-z_.~+/-]{0,64}\d)(?<secret>[\w.~+/=-]{16}[\w.~+/=-]*)/diy,
  },
  {
    // Authorization: Basic YWRtaW46aHVudGVyMg==
    what: 'basic credential',
    cues: ['authorization'],
    pattern: /authorization[\\"':=[ ]{1,9}basic (?<secret>[a-z\d+/=]{4}[a-z\d+/=]*)/diy,
  },
  {
    // eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4In0.c2ln; a header starts with alg, typ or kid
    what: 'JSON web token',
    cues: ['eyJ'],
    pattern: /(?<![\w-])(?<secret>eyJ(?:hb|0e|ra)[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*(?:\.[\w-]*)?)/dy,
  },
  {
    // kubeadm join --token abcdef.0123456789abcdef   [bootstrap-token] Using token: abcdef.0123456789abcdef
    what: 'bootstrap token',
    cues: ['token'],
    pattern: /token[\\"':= ]{1,6}(?<secret>[a-z\d]{6}\.[a-z\d]{16})\b/diy,
  },
  {
    // postgres://app:hunter2@db:5432
    what: 'password in a URL',
    cues: ['://'],
    pattern: /:\/\/(?<=(?:tp|ps|ql|es|qp|is|db):\/\/)[^\s/:@"']{0,128}:(?<secret>[^\s/@"']{1,256})(?=@[\w[])/diy,
  },
];

/** Programs that transform or store text. Any other that is fed one word most often reads a password from its input. */
const TEXT_FILTER = String.raw` ?(?:sudo (?!-S))?(?:[ef]?grep|sed|[gm]?awk|tr|cut|tee|wc|sort|head|tail|xargs|jq|bc|nc|socat|cat|rev|base64|(?:ba)?sh)\b`;

const LIKELY: readonly Shape[] = [
  {
    // Authorization: token 4f9a0c1d2e3b   "Authorization": []string{"Bearer x   Authorization: Bearer⏎x
    what: 'credential',
    cues: ['authorization'],
    pattern:
      /authorization(?:[\\"':=[{,>\s]|\]string){1,24}(?:bearer|basic|token|apikey|splunk|ssws|oauth|ntlm)\s{1,8}(?<secret>[^\s"'\\,\]]{4}[^\s"'\\,\]]*)/diy,
    passes: (value) => !/^[a-z]+\W?$/i.test(value),
  },
  {
    // Cookie: theme=dark; session=4f9a0c1d2e3b
    what: 'cookie',
    cues: ['cookie'],
    pattern: /\bcookie[\\"']{0,8}:[\\"'[ ]{0,9}(?<secret>[\w.-]{1,64}=[^\s"'\\\]]+(?:(?<=;) [^\s"'\\\]]+){0,32})/diy,
  },
  {
    // the same, cut off in its header
    what: 'JSON web token',
    cues: ['eyJ'],
    pattern: /(?<secret>eyJ(?:hbGci|0eXAi|raWQi)[\w.-]{8}[\w.-]*)/dy,
  },
  {
    // https://4f9a0c1d2e3b4a5f@git.example.test
    what: 'token',
    cues: ['://'],
    pattern: /:\/\/(?<secret>[\w.~-]{10,256})(?=(?::[\w-]{0,16})?@)/dy,
    passes: couldBePassword,
  },
  {
    // https://app.example.test/callback?code=4f9a0c1d2e3b, of OAuth
    what: 'token',
    cues: ['?code=', '&code='],
    pattern: /[?&]code=(?<secret>[\w.~%/-]{1,1024})/dy,
    passes: couldBeSecret,
  },
  {
    // K10<the hash of the CA>::server:hunter2, of k3s and RKE2
    what: 'token',
    cues: ['::'],
    pattern: /::(?<=K10[\da-f]{64}::)(?:\w{1,16}:)?(?<secret>[^\s"'\\]{1,256})/dy,
  },
  {
    // the same with any scheme, or with an @ or a / in the password; not docker://registry:5000/app@sha256:…
    what: 'password in a URL',
    cues: ['://'],
    pattern:
      /:\/\/[^\s/:"'[]{0,128}:(?!\d{1,5}[/?])(?<secret>[^\s"']{1,256}?)(?=@(?!sha256:)[\w[][^\s"'@/]{0,128}(?![^\s"'/]))/dy,
  },
  {
    // app:hunter2@tcp(db:3306)/shop   app:hunter2@db:5432/shop
    what: 'password in a URL',
    cues: ['@'],
    pattern:
      /@(?=(?:tcp6?|unix)?\(|\/|[\w.-]{1,128}:\d{2,5}\b)(?<=(?:^|[\s"'=`(,])[\w.-]{1,64}:(?<secret>[^\s"'/][^\s"']{0,127})@)/dy,
  },
  {
    // sqlplus app/hunter2@db   jdbc:oracle:thin:app/hunter2@db
    what: 'password',
    cues: ['sqlplus', 'thin:'],
    pattern: /(?:sqlplus (?:-\w )?|thin:)\w{1,64}\/(?<secret>[^\s"']{1,128})@/dy,
  },
  {
    // echo bob:hunter2 | chpasswd   echo hunter2 | docker login --password-stdin   echo hunter2 | sudo -S true
    what: 'password',
    cues: ['echo', 'printf'],
    pattern:
      /\b(?:echo|printf) (?:-[ne] |'%s' )?\\?['"]?(?:[\w.-]{1,64}:)?(?<secret>[^\n"'|]{0,255}[^\s"'|\\])(?=\\?['"]? ?\|[^\n|]{0,200}?(?:passwd|-stdin|sudo -S|cryptsetup|kinit))/dy,
  },
  {
    // echo hunter2 | realm join   printf 'hunter2\nhunter2\n' | smbpasswd -s
    what: 'password',
    cues: ['echo', 'printf', 'yes'],
    pattern: new RegExp(
      String.raw`\b(?:echo|printf|yes) (?:-[ne]{1,2} |['"]%s(?:\\n)?['"] )?\\?['"]?(?:[\w.-]{1,64}:)?(?<secret>[^\s"'|]{5,255}[^\s"'|\\])\\?['"]? ?\|(?!\||${TEXT_FILTER})`,
      'dy',
    ),
  },
  {
    // chpasswd <<< bob:hunter2
    what: 'password',
    cues: ['<<<'],
    pattern: /(?<=\w['"]? ?)<<< ?['"]?(?:[\w.-]{1,64}:)?(?<secret>[^\s"'\\<]{4,256})/dy,
  },
  {
    // A user and a password as one value:  stats auth admin:hunter2   sign in as admin / hunter2   DB_AUTH=app/hunter2
    what: 'password',
    cues: ['auth', 'log', 'sign', 'cred'],
    pattern:
      /(?:auth|(?:log|sign)[ -]?[io]n|cred(?:ential)?s?)(?:[\s\\"':=,]{1,24}(?:as|with|using|is|are|value)){0,2}[\s\\"':=]{1,12}[a-z][\w.@-]{0,63}(?::|\/| \/ )(?<secret>[^\s"'\\,/]{5,255}[^\s"'\\,/.)\]}])(?![\w/])/diy,
    passes: couldBePasswordOrPhrase,
  },
  {
    // ALTER USER bob WITH PASSWORD 'hunter2'   CREATE USER bob IDENTIFIED BY 'hunter2'   PASSWORD('hunter2')
    what: 'password',
    cues: ['password', 'identified'],
    pattern:
      /(?:(?:PASSWORD|password)(?:\(|(?<=(?:ROLE|USER|role|user|with|encrypted) [^\n]{0,80}|PASSWORD) )|(?:IDENTIFIED|identified) (?:\w{4} \w{1,32} )?(?:BY|by|AS) )(?:\\{0,7}['"]){1,5}(?<secret>[^\n"'\\]{1,256})/dy,
  },
  {
    // {'arg': ['bob', 'hunter2'], 'fun': 'shadow.set_password'}; Python 2 prints the keys in any order
    what: 'password',
    cues: ["'arg", '"arg', '_args'],
    pattern:
      /(?:['"]arg|_args)['"]: ?\[(?:u?['"][\w.%-]{1,64}['"], ?){1,2}u?['"](?=.{0,600}?(?:_password|add_user|user_c\w{5})['"]|(?<=(?:_password|add_user|user_c\w{5})['"].{0,600}))(?<secret>[^\n'"]{1,256})/dy,
  },
  {
    // openssl pkcs12 -passout pass:hunter2
    what: 'password',
    cues: ['pass:'],
    pattern: /(?<=[ '"])pass:(?<secret>[^\s"'\\]{1,256})/dy,
  },
  {
    // kubectl create secret generic db --from-literal=dsn=hunter2
    what: SECRET_VALUE,
    cues: ['--from-literal'],
    pattern: /--from-literal(?:[= ]|['"], ?)['"]?[\w.-]{1,253}=(?<secret>'[^'\n]*|"[^"\n]*|[^\s'"]+)/dy,
  },
  {
    // The Secret "db" is invalid: data[conn]: Invalid value: "hunter2"   v1.Secret.Data: … #10 byte of ...|hunter2"},"ki|...
    what: SECRET_VALUE,
    cues: ['Secret'],
    pattern:
      /Secret\b[^\n]{0,400}?(?:[dD]ata\[[\w.-]{1,253}\]: Invalid value: \\{0,7}"|byte of \.{3}\|)(?<secret>[^\n"\\|]{1,256})/dy,
  },
  {
    // $6$salt$…   $2b$12$…   $argon2id$v=19$…   pbkdf2_sha256$…   SCRAM-SHA-256$4096:…
    what: 'password hash',
    cues: ['$'],
    pattern:
      /\$(?:(?:[1567y]|2[abxy]?|gy|apr1|argon2\w{1,2}|scrypt|pbkdf2[\w-]{0,8})\$|(?<=(?:pbkdf2_sha\d{1,3}|SCRAM-SHA-\d{1,3})\$))(?<secret>(?:[\w./+=$,]|\\\$|(?<=\$4096|=):){12,256})/dy,
  },
  {
    // {SSHA}…, of LDAP and htpasswd
    what: 'password hash',
    cues: ['{SSHA', '{SHA', '{SMD5', '{MD5', '{CRYPT'],
    pattern: /\{(?:S?SHA\d{0,3}|S?MD5|CRYPT)\}(?<secret>[\w./+=$]{12,256})/dy,
  },
  {
    // Summer2024!, which is nothing else
    what: 'password',
    cues: ['!'],
    pattern: /!(?![\w=])(?<=(?<![\w./-])(?<secret>[A-Z][a-z@$]{3,24}\d{2,8}!))/dy,
  },
];

const SHAPES = [...CERTAIN, ...LIKELY].map((shape) => ({
  ...shape,
  ...cued(shape.cues, shape.pattern),
  isCertain: CERTAIN.includes(shape),
}));

export function findShapes(search: Search, least: Confidence): Secret[] {
  const found: Secret[] = [];
  for (const shape of SHAPES) {
    const { what, isCertain, passes } = shape;
    for (const match of isCertain || least === 'likely' ? search.all(shape) : []) {
      const value = (match.groups?.secret ?? '').replace(/^['"]/, '');
      const [, end = 0] = match.indices?.groups?.secret ?? [];
      if (!isStandIn(value) && (passes?.(value) ?? true))
        found.push({ start: end - value.length, end, what, isCertain });
    }
  }
  return found;
}
