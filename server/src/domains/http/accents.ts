import type { Accents } from '../domain';
import { accent } from '../system/accents';

const VERB = '(?<keyword>GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT)';
const REASON = '(?: [A-Z][A-Za-z-]{0,20}){0,5}';
const STATUS = String.raw`(?:(?<logSuccess>[123]\d\d\b${REASON})|(?<logError>[45]\d\d\b${REASON}))`;

export const HTTP_ACCENTS: Accents = {
  record: [
    // round_trippers.go:452]     Content-Type: application/json
    /(?:^\t|round_trippers\.go:\d{1,4}\]\s{1,5})(?<variable>[A-Z][\w-]{0,60}): /dg,
    // ] GET https://10.0.0.1:6443/api 404 Not Found    ] GET /api/v1/pods: (1.38ms) 404
    accent(String.raw`\] ${VERB} (?<string>(?:https?:/)?/\S*)(?: (?:\([\d.a-zµ]{1,30}\) )?${STATUS})?`),
    // verb="GET"  curl -v -XGET
    accent(`(?:verb="|"verb":"| -v -X)${VERB}`),
    // Response Status: 200 OK  status="409 Conflict"  resp=404
    accent(`(?:Response Status: | status="| resp=|"status":"|"resp":)${STATUS}`),
    // in 12 milliseconds
    / in (?<number>\d{1,12} milliseconds)/dg,
  ],
};
