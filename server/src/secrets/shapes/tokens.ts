import { couldBePassword, couldBeSecret } from '../looks';
import { cued } from '../search';
import type { Shape } from './shape';

// A least length is written `x{8}x*`: for `x{8,}` V8 keeps a stack, which a few megabytes overflow.
export const TOKEN_SHAPES: readonly Shape[] = [
  {
    // -H "Authorization: Bearer 4f9a…"   "Authorization":["Bearer 4f9a…"]
    what: 'bearer token',
    confidence: 'certain',
    shape: cued(
      ['authorization'],
      /authorization[\\"':=[ ]{1,9}(?:bearer|negotiate) (?<secret>[\w.~+/:=-]{3}[\w.~+/:=-]*)/diy,
    ),
  },
  {
    // invalid header "Bearer 4f9a0c1d2e3b4a5f"; the digit sets it apart from "bearer authentication"
    what: 'bearer token',
    confidence: 'certain',
    shape: cued(['bearer'], /\bbearer (?=[a-z_.~+/-]{0,64}\d)(?<secret>[\w.~+/=-]{16}[\w.~+/=-]*)/diy),
  },
  {
    // Authorization: Basic YWRtaW46aHVudGVyMg==
    what: 'basic credential',
    confidence: 'certain',
    shape: cued(['authorization'], /authorization[\\"':=[ ]{1,9}basic (?<secret>[a-z\d+/=]{4}[a-z\d+/=]*)/diy),
  },
  {
    // Authorization: token 4f9a0c1d2e3b   "Authorization": []string{"Bearer x   Authorization: Bearer⏎x
    what: 'credential',
    confidence: 'likely',
    shape: cued(
      ['authorization'],
      /authorization(?:[\\"':=[{,>\s]|\]string){1,24}(?:bearer|basic|token|apikey|splunk|ssws|oauth|ntlm)\s{1,8}(?<secret>[^\s"'\\,\]]{4}[^\s"'\\,\]]*)/diy,
    ),
    passes: (value) => !/^[a-z]+\W?$/i.test(value),
  },
  {
    // Cookie: theme=dark; session=4f9a0c1d2e3b
    what: 'cookie',
    confidence: 'likely',
    shape: cued(
      ['cookie'],
      /\bcookie[\\"']{0,8}:[\\"'[ ]{0,9}(?<secret>[\w.-]{1,64}=[^\s"'\\\]]+(?:(?<=;) [^\s"'\\\]]+){0,32})/diy,
    ),
  },
  {
    // eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJ4In0.c2ln; a header starts with alg, typ or kid
    what: 'JSON web token',
    confidence: 'certain',
    shape: cued(['eyJ'], /(?<![\w-])(?<secret>eyJ(?:hb|0e|ra)[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*(?:\.[\w-]*)?)/dy),
  },
  {
    // the same, cut off in its header
    what: 'JSON web token',
    confidence: 'likely',
    shape: cued(['eyJ'], /(?<secret>eyJ(?:hbGci|0eXAi|raWQi)[\w.-]{8}[\w.-]*)/dy),
  },
  {
    // kubeadm join --token abcdef.0123456789abcdef   [bootstrap-token] Using token: abcdef.0123456789abcdef
    what: 'bootstrap token',
    confidence: 'certain',
    shape: cued(['token'], /token[\\"':= ]{1,6}(?<secret>[a-z\d]{6}\.[a-z\d]{16})\b/diy),
  },
  {
    // https://4f9a0c1d2e3b4a5f@git.example.test
    what: 'token',
    confidence: 'likely',
    shape: cued(['://'], /:\/\/(?<secret>[\w.~-]{10,256})(?=(?::[\w-]{0,16})?@)/dy),
    passes: couldBePassword,
  },
  {
    // https://app.example.test/callback?code=4f9a0c1d2e3b, of OAuth
    what: 'token',
    confidence: 'likely',
    shape: cued(['?code=', '&code='], /[?&]code=(?<secret>[\w.~%/-]{1,1024})/dy),
    passes: couldBeSecret,
  },
  {
    // K10<the hash of the CA>::server:hunter2, of k3s and RKE2
    what: 'token',
    confidence: 'likely',
    shape: cued(['::'], /::(?<=K10[\da-f]{64}::)(?:\w{1,16}:)?(?<secret>[^\s"'\\]{1,256})/dy),
  },
];
