// The places where logs hold a secret. § is the secret, and ¶ is the secret in base64.

/** These fit into one line of a message. */
export const INLINE_FORMS = [
  // Flags and argument lists
  'app --db-password § --port 5432',
  'app --client-secret=§',
  'java -Dspring.datasource.password=§ -jar app.jar',
  'keytool -list -storepass § -keystore shop.jks',
  "['app', '--password', '§', '--verbose']",
  '{"args":["--token","§"]}',
  'Args:[serve --password § --port 80]',
  "['mysql', '-uroot', '-p§']",
  "mysqldump -u root -p'§' shop",
  "['rabbitmqctl', 'change_password', 'app', '§']",
  'ldapsearch -x -D cn=admin -w § -b dc=shop',
  'redis-cli -h cache -a § ping',
  'backup -u app -p § shop',
  'etcdctl --user=root:§ get /',
  'openssl pkcs12 -export -passout pass:§',
  'echo § | docker login -u ci --password-stdin',
  'POST /pods/db-0/exec?command=mysql&command=-p§&container=db',
  // Names and values
  'DB_PASSWORD_PROD=§ ./migrate',
  'EnvVar{Name:DB_PASSWORD,Value:§,ValueFrom:nil,}',
  '[{DB_PASSWORD § nil} {DB_HOST db nil}]',
  "{'value': '§', 'name': 'API_TOKEN'}",
  '&rest.Config{Host:"h", BearerToken:"§", Burst:0}',
  'map[password:§ user:app]',
  'Header:map[X-Auth-Token:[§]]',
  "OrderedDict([('password', '§'), ('user', 'app')])",
  "Login(user='app', password=SecretStr('§'))",
  "{'api_tokens': ['§'], 'port': 80}",
  "conf['db_pass'] = '§'",
  'user: app password: § host: db',
  'the password for admin is §',
  '<password>§</password>',
  '<add key="DbPassword" value="§"/>',
  '{&quot;password&quot;:&quot;§&quot;}',
  'body=%7B%22password%22%3A%22§%22%7D',
  'Cookie: theme=dark; sid=§',
  // Addresses
  'https://app:§@git.example.test/shop.git',
  'https://api.example.test/v1?user=app&access_token=§&page=2',
  'app:§@tcp(db:3306)/shop',
  'Server=db;User Id=sa;Password=§;Initial Catalog=shop',
  'host=db user=app password=§ sslmode=require',
  "CREATE ROLE app LOGIN PASSWORD '§'",
  // Secrets, pillar and hashes
  '{"apiVersion":"v1","data":{"conn":"¶"},"kind":"Secret"}',
  'map[apiVersion:v1 data:map[conn:¶] kind:Secret]',
  "{'api_version': 'v1', 'data': {'conn': '¶'}, 'kind': 'Secret'}",
  'patch secret db -p {"stringData":{"conn":"§"}}',
  'secrets/db: [{"op":"replace","path":"/data/conn","value":"¶"}]',
  "kwarg={'pillar': {'db': {'conn': '§'}}}",
  'app:$6$saltsalt$§:19000:0',
];

/** These take lines of their own. */
export const BLOCK_FORMS = [
  'db:\n  password: §\n  user: app',
  'db:\n  password: >-\n    §\n  user: app',
  'api_tokens:\n- §\nport: 80',
  'env:\n- name: DB_PASSWORD\n  value: §',
  '    Environment:\n      SIGNING_KEY:  §',
  '    Args:\n      --password\n      §',
  'command:\n- mysql\n- -p§',
  '[client]\nuser = app\npassword = §',
  '@@ -1 +1 @@\n-requirepass old\n+requirepass §',
  '<property>\n  <name>db.password</name>\n  <value>§</value>\n</property>',
  'web01:\n    ----------\n    db:\n        ----------\n        password:\n            §',
  '$ salt web01 pillar.items\nweb01:\n    ----------\n    conn:\n        §',
  'apiVersion: v1\ndata:\n  conn: ¶\nkind: Secret',
  'kind: Secret\nmetadata:\n  name: db\nstringData:\n  app.conf: |\n    conn §',
  'shop, db, Secret (v1) has changed:\n...\n-   conn: b2xk\n+   conn: ¶',
  "$ kubectl get secret db -o jsonpath='{.data.conn}' | base64 -d\n§",
  '$ kubectl get secret db -o jsonpath=\'{.data}\'\n{"conn":"¶"}',
  '$ cat /run/secrets/db_password\n§',
];

export function plant(form: string, secret: string): string {
  return form.replaceAll('§', () => secret).replaceAll('¶', btoa(secret));
}
