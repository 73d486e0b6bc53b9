import type { Format } from '../../../core/records/format';
import { levelledJson } from '../../../core/records/json-record';
import { hexdump } from '../../http/hexdump';
import { klog } from '../../kubernetes/formats/klog';
import { klogJson } from '../../kubernetes/formats/klog-json';
import { salt, saltConsole } from '../../salt/formats/salt';
import { saltJson } from '../../salt/formats/salt-json';
import { goPanic } from './go-stack';
import { jsonDocument } from './json-document';
import { goLog, levelled } from './levelled';
import { logrus } from './logrus';
import { prompt } from './prompt';
import { systemd } from './systemd';
import { toolError } from './tool-error';
import { traceback } from './traceback';

/** Formats whose header always starts a record. */
export const HEADED_FORMATS: readonly Format[] = [klog, salt, saltConsole, klogJson, saltJson];

/** Formats whose first line could as well be a part of another record, which has the first say. Tried in order. */
export const OUTPUT_FORMATS: readonly Format[] = [
  hexdump,
  prompt,
  levelledJson,
  jsonDocument,
  logrus,
  systemd,
  goPanic,
  traceback,
  levelled,
  goLog,
  toolError,
];
