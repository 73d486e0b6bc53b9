import { describe, expect, it } from 'vitest';
import { Aliases } from '../../../server/src/features/redaction/aliases/aliases';

function aliased(text, words = []) {
  const aliases = new Aliases(words);
  aliases.learn(text);
  return aliases.replace(text);
}

it.each([
  '"nodeName": "atlas",',
  String.raw`body="{\"nodeName\":\"atlas\"}"`,
  'kubernetes.io/hostname=atlas,kubernetes.io/os=linux',
  '  Hostname:    atlas',
  '"Node became ready" node="atlas"',
  'nodes "atlas" not found',
  'User "system:node:atlas" cannot list',
  'GET /api/v1/nodes/atlas?timeout=10s',
  'Successfully assigned shop/web-1 to atlas',
  'Mar  5 08:00:00 atlas kubelet[812]: Started',
  '2027-03-05T08:00:00+0000 atlas kernel: oops',
  'atlas   NotReady   <none>   4d   v1.31.4',
  'root@atlas:~# salt-key -L',
  '[atlas@localhost ~]$ ls',
  'Accepted Keys:\nhera\natlas\nDenied Keys:',
  'atlas:\n    Minion did not return. [No response]',
  'tag = salt/job/20270305080000000000/ret/atlas; data',
  'Authentication accepted from atlas',
  "{'minions': ['hera', 'atlas']}",
  '10.0.0.5 atlas',
  'dial tcp: lookup atlas01 on 127.0.0.53:53',
  'Get "https://api.atlas.is/healthz"',
  'certificate is valid for db.atlas.co.uk, localhost',
  'pulling atlas.azurecr.io/shop:1',
  'sent to atlas.king@gmail.com',
  'open /home/atlas/.kube/config',
  String.raw`open C:\Users\atlas\.kube`,
  '"user":{"username":"atlas"}',
  'User sudo_atlas Published command test.ping',
  'Accepted publickey for atlas from 127.0.0.1',
  'atlas:x:1001:1001::/srv:/bin/bash',
])('finds the name in %j', (text) => {
  const [copy, at] = [aliased(text), text.indexOf('atlas')];
  expect(copy).not.toContain('atlas');
  expect([copy.length, copy.slice(at, at + 5)]).toEqual([text.length, expect.stringMatching(/^[a-z]{5}$/)]);
});

it.each([
  'dial tcp 127.0.0.1:6443, [::1]:2379, 0.0.0.0:10250, 169.254.169.254, mask 255.255.255.0',
  'no_proxy=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16',
  'registry.k8s.io/pause:3.10 docker.io/library/nginx quay.io/coreos/etcd ghcr.io/fluxcd/cli',
  'https://kubernetes.default.svc db.shop.svc.cluster.local node.kubernetes.io/not-ready',
  'User "system:kube-scheduler", "username":"kubernetes-admin", root@localhost:~#',
  'kubelet.go:12 salt.loaded.int.module state.apply java.io.IOException init.sh getty@tty1.service',
  'configmap openshift-kube-apiserver/config-4, kube-master/revision-3',
  'failed to get node: timeout; host: unreachable; UseHostname=yes',
  'v1.2.3.4 1.3.6.1.4.1 2027-01-02-12-30-45 [02/Jan/2027:12:00:00] ff:ff:ff:ff:ff:ff',
])('keeps %j', (text) => {
  expect(aliased(text)).toBe(text);
});

it('keeps the shape and the case of a name, and what names share', () => {
  const [first, second, short, upper] = aliased('web-1.acme.com web-2.acme.com etcd-web-1 WEB-1').split(' ');
  expect(first).toMatch(/^(?!web)[a-z]{3}-1\.(?!acme)[a-z]{4}\.com$/);
  expect([second, short, upper]).toEqual([
    first.replace('1', '2'),
    `etcd-${first.slice(0, 5)}`,
    first.slice(0, 5).toUpperCase(),
  ]);
});

it('replaces a short name only where it is no part of a word', () => {
  expect(aliased('hostname=art\nstart artful art_1')).toMatch(/^hostname=(?!art)(...)\nstart artful \1_1$/);
});

it("replaces the user's own words in any case, inside other words, and however they are escaped", () => {
  const text = String.raw`AcmeShop acme_db Müller M\u00fcller M%C3%BCller Big%20Bank`;
  expect(aliased(text, ['acme', 'Müller', 'Big Bank'])).toMatch(/^(?!.*(?:acme|ller|big|bank))[A-Z]...Shop ...._db /i);
});

it('replaces names and addresses next to escapes and around them', () => {
  const aliases = new Aliases();
  aliases.learn('node="atlas-7" bob@acme.com');
  const spell = ([host, address, mailbox, domain]) =>
    `\\n${host}-7 ${host}\\x2d7 %22${address}%3A80 \\u003c${mailbox}%40${domain} \x1b[32m${host}-7`;
  const originals = ['atlas', '10.20.3.4', 'bob', 'acme.com'];
  const replaced = aliases.replace('atlas-7 10.20.3.4 bob@acme.com').split(/-7 | |@/);
  expect(replaced.filter((alias) => originals.includes(alias))).toEqual([]);
  expect(aliases.replace(spell(originals))).toBe(spell(replaced));
});

describe('addresses', () => {
  const numberOf = (address) => address.split('.').reduce((sum, octet) => 256 * sum + Number(octet), 0);
  const isIn = (address, subnet) => {
    const [start, bits] = subnet.split('/');
    return numberOf(address) >>> (32 - bits) === numberOf(start) >>> (32 - bits);
  };

  it.each([
    ['10.0.0.0/8', '10.128.0.0/14 10.128.2.7 10.131.0.200 10.132.0.1'],
    ['10.0.0.0/8', '10.96.0.0/12 10.96.0.1 10.110.4.4 10.244.0.3'],
    ['172.16.0.0/12', '172.18.4.0/26 172.18.4.1 172.18.4.60 172.18.4.70'],
    ['192.168.0.0/16', '192.168.48.0/22 192.168.49.2 192.168.51.1 192.168.52.1'],
    ['100.64.0.0/10', '100.70.0.0/16 100.70.1.1 100.70.200.1 100.71.1.1'],
  ])('stay in %s, and in or out of their subnet: %s', (range, text) => {
    // The move is random.
    for (let run = 0; run < 200; run++) {
      const [subnet, ...hosts] = aliased(text).split(' ');
      expect(hosts.map((host) => isIn(host, subnet))).toEqual([true, true, false]);
      expect(hosts.filter((host) => isIn(host, range) && !text.split(' ').includes(host))).toEqual(hosts);
    }
  });

  it('stay public, keep their port, and agree in every spelling', () => {
    const [dotted, dashed, reversed] = aliased('35.191.4.7:443 ec2-35-191-4-7 7.4.191.35.in-addr.arpa').split(' ');
    const octets = dotted.replace(/:443$/, '').split('.');
    expect(dotted).toMatch(/^(?!10\.|35\.191)\d\d\.\d{3}\.4\.7:443$/);
    expect([dashed, reversed]).toEqual([`ec2-${octets.join('-')}`, `${octets.reverse().join('.')}.in-addr.arpa`]);
  });

  it('all change, even where the bundle uses every network of their length', () => {
    const addresses = Array.from({ length: 10 }, (_, index) => `192.168.${index}.5`);
    const others = addresses.map((_, index) => expect.stringMatching(`^192\\.168\\.[^${index}]\\.5$`));
    for (let run = 0; run < 50; run++) expect(aliased(addresses.join(' ')).split(' ')).toEqual(others);
  });

  it('of IPv6 keep their kind and their shared prefix, and a MAC its form', () => {
    const text = '[fd00:10ab:244::5a]:80 fd00:10ab:0244:0:0:0:0:6b 52:54:00:ab:12:cd 52-54-00-AB-12-CD';
    const [short, long, mac, dashed] = aliased(text).split(' ');
    expect(short).toMatch(/^\[fd00:(?!10ab)\w{4}:(?!244)\w{3}::(?!5a)\w\w\]:80$/);
    expect(long.replace(':0', ':').slice(0, 13)).toBe(short.slice(1, 14));
    expect(mac).toMatch(/^02(?::\w\w){5}$/);
    expect(dashed).toBe(mac.toUpperCase().replaceAll(':', '-'));
  });
});
