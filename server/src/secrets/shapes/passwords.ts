import { cued } from '../search';
import { SECRET_VALUE } from '../secret';
import type { Shape } from './shape';

/** Passwords, their hashes, and the values of a Secret. */
export const PASSWORD_SHAPES: readonly Shape[] = [
  {
    // postgres://app:hunter2@db:5432
    what: 'password in a URL',
    confidence: 'certain',
    shape: cued(
      ['://'],
      /:\/\/(?<=(?:tp|ps|ql|es|qp|is|db):\/\/)[^\s/:@"']{0,128}:(?<secret>[^\s/@"']{1,256})(?=@[\w[])/diy,
    ),
  },
  {
    // the same with any scheme, or with an @ or a / in the password; not docker://registry:5000/app@sha256:…
    what: 'password in a URL',
    confidence: 'likely',
    shape: cued(
      ['://'],
      /:\/\/[^\s/:"'[]{0,128}:(?!\d{1,5}[/?])(?<secret>[^\s"']{1,256}?)(?=@(?!sha256:)[\w[][^\s"'@/]{0,128}(?![^\s"'/]))/dy,
    ),
  },
  {
    // app:hunter2@tcp(db:3306)/shop   app:hunter2@db:5432/shop
    what: 'password in a URL',
    confidence: 'likely',
    shape: cued(
      ['@'],
      /@(?=(?:tcp6?|unix)?\(|\/|[\w.-]{1,128}:\d{2,5}\b)(?<=(?:^|[\s"'=`(,])[\w.-]{1,64}:(?<secret>[^\s"'/][^\s"']{0,127})@)/dy,
    ),
  },
  {
    // sqlplus app/hunter2@db   jdbc:oracle:thin:app/hunter2@db
    what: 'password',
    confidence: 'likely',
    shape: cued(['sqlplus', 'thin:'], /(?:sqlplus (?:-\w )?|thin:)\w{1,64}\/(?<secret>[^\s"']{1,128})@/dy),
  },
  {
    // echo bob:hunter2 | chpasswd   echo hunter2 | docker login --password-stdin   echo hunter2 | sudo -S true
    what: 'password',
    confidence: 'likely',
    shape: cued(
      ['echo', 'printf'],
      /\b(?:echo|printf) (?:-[ne] |'%s' )?\\?['"]?(?:[\w.-]{1,64}:)?(?<secret>[^\n"'|]{0,255}[^\s"'|\\])(?=\\?['"]? ?\|[^\n|]{0,200}?(?:passwd|-stdin|sudo -S|cryptsetup|kinit))/dy,
    ),
  },
  {
    // chpasswd <<< bob:hunter2
    what: 'password',
    confidence: 'likely',
    shape: cued(
      ['<<<'],
      /<<< ?(?<=(?:passwd|-stdin|kinit)[^\n]{0,200})['"]?(?:[\w.-]{1,64}:)?(?<secret>[^\s"'\\]{1,256})/dy,
    ),
  },
  {
    // ALTER USER bob WITH PASSWORD 'hunter2'   CREATE USER bob IDENTIFIED BY 'hunter2'   PASSWORD('hunter2')
    what: 'password',
    confidence: 'likely',
    shape: cued(
      ['password', 'identified'],
      /(?:(?:PASSWORD|password)(?:\(|(?<=(?:ROLE|USER|role|user|with|encrypted) [^\n]{0,80}|PASSWORD) )|(?:IDENTIFIED|identified) (?:\w{4} \w{1,32} )?(?:BY|by|AS) )(?:\\{0,7}['"]){1,5}(?<secret>[^\n"'\\]{1,256})/dy,
    ),
  },
  {
    // {'arg': ['bob', 'hunter2'], 'fun': 'shadow.set_password'}; Python 2 prints the keys in any order
    what: 'password',
    confidence: 'likely',
    shape: cued(
      ["'arg", '"arg', '_args'],
      /(?:['"]arg|_args)['"]: ?\[(?:u?['"][\w.%-]{1,64}['"], ?){1,2}u?['"](?=.{0,600}?(?:_password|add_user|user_c\w{5})['"]|(?<=(?:_password|add_user|user_c\w{5})['"].{0,600}))(?<secret>[^\n'"]{1,256})/dy,
    ),
  },
  {
    // openssl pkcs12 -passout pass:hunter2
    what: 'password',
    confidence: 'likely',
    shape: cued(['pass:'], /(?<=[ '"])pass:(?<secret>[^\s"'\\]{1,256})/dy),
  },
  {
    // kubectl create secret generic db --from-literal=dsn=hunter2
    what: SECRET_VALUE,
    confidence: 'likely',
    shape: cued(
      ['--from-literal'],
      /--from-literal(?:[= ]|['"], ?)['"]?[\w.-]{1,253}=(?<secret>'[^'\n]*|"[^"\n]*|[^\s'"]+)/dy,
    ),
  },
  {
    // The Secret "db" is invalid: data[conn]: Invalid value: "hunter2"   v1.Secret.Data: … #10 byte of ...|hunter2"},"ki|...
    what: SECRET_VALUE,
    confidence: 'likely',
    shape: cued(
      ['Secret'],
      /Secret\b[^\n]{0,400}?(?:[dD]ata\[[\w.-]{1,253}\]: Invalid value: \\{0,7}"|byte of \.{3}\|)(?<secret>[^\n"\\|]{1,256})/dy,
    ),
  },
  {
    // $6$salt$…   $2b$12$…   $argon2id$v=19$…   pbkdf2_sha256$…   SCRAM-SHA-256$4096:…
    what: 'password hash',
    confidence: 'likely',
    shape: cued(
      ['$'],
      /\$(?:(?:[1567y]|2[abxy]?|gy|apr1|argon2\w{1,2}|scrypt|pbkdf2[\w-]{0,8})\$|(?<=(?:pbkdf2_sha\d{1,3}|SCRAM-SHA-\d{1,3})\$))(?<secret>(?:[\w./+=$,]|\\\$|(?<=\$4096|=):){12,256})/dy,
    ),
  },
  {
    // {SSHA}…, of LDAP and htpasswd
    what: 'password hash',
    confidence: 'likely',
    shape: cued(
      ['{SSHA', '{SHA', '{SMD5', '{MD5', '{CRYPT'],
      /\{(?:S?SHA\d{0,3}|S?MD5|CRYPT)\}(?<secret>[\w./+=$]{12,256})/dy,
    ),
  },
  {
    // Summer2024!, which is nothing else
    what: 'password',
    confidence: 'likely',
    shape: cued(['!'], /!(?![\w=])(?<=(?<![\w./-])(?<secret>[A-Z][a-z@$]{3,24}\d{2,8}!))/dy),
  },
];
