import { readFileSync } from 'node:fs';
import path from 'node:path';
import { commonFolder } from '../features/incident/account';
import { type BundleReading, bundleOf } from '../features/incident/bundle';
import { reportOf } from '../features/report/report';
import { bundleSource } from '../features/report/source';
import { bundleTimeline } from '../features/timeline/bundle';
import { withChanges } from '../features/timeline/lanes';
import { pageOf } from '../protocol/report-page';
import { maskSecrets } from '../secrets/mask';

/** A file's timeline is drawn once, and a zoom only enlarges it. */
const WHOLE = { range: null, columns: 120, opened: {} };

/** The editor's report, as one file that needs no other. */
export function htmlReport(title: string, read: BundleReading): string {
  const built = (name: string): string => readFileSync(path.join(__dirname, name), 'utf8');
  const folder = commonFolder([...read.logs, ...read.gaps].map((file) => file.path));
  const shorten = (text: string): string => maskSecrets(text.startsWith(folder) ? text.slice(folder.length) : text);
  const bundle = bundleOf(read, { title, uri: '', shorten, uriOf: (file) => file });
  const source = bundleSource(bundle, false);
  const timeline = withChanges(bundleTimeline(bundle, WHOLE), source);
  return pageOf({
    script: built('report-page.js'),
    style: built('report-page.css'),
    markup: reportOf(source),
    timeline,
  });
}
