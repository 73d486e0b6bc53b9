import type { Accents } from '../domain';
import { accent } from '../system/accents';

const SALT_LEVEL =
  '(?:(?<logError>\\[(?:ERROR|CRITICAL) {0,3}\\])|(?<logWarning>\\[WARNING ?\\])|(?<logInfo>\\[INFO {0,4}\\])|' +
  '(?<logDebug>\\[(?:DEBUG|TRACE|PROFILE|GARBAGE) {0,3}\\]))';

export const SALT_ACCENTS: Accents = {
  record: [
    // duration_in_ms=24.892
    /duration_in_ms=(?<number>[\d.]+)/dg,
    // Executing command state.apply
    /(?:Executing command|Published command|Executing state) (?<function>\w{1,60}\.\w{1,60})/dg,
    // Running state [/etc/app.conf] at time
    /\] (?:Running|Completed) state \[(?<type>.{1,300}?)\] at time /dg,
    // 2026-01-05 10:00:01,132 [salt.state       :321 ][ERROR   ][18172]    [ERROR   ]
    accent(
      String.raw`^(?<comment>\d{4}-\d\d-\d\d\s[\d:,]{8,13}\s\[[^\]]{1,120}\])?${SALT_LEVEL}(?<comment2>\[\d{1,10}\])?`,
    ),
  ],
  output: [
    //           ID: app_config
    /^ {1,60}(?:(?<comment>ID:) (?<type>.*)|(?<comment2>Function:) (?<function>\w+\.\w+)$)/dg,
    //   Name: /etc/app.conf - Function: file.managed - Result: Changed
    /^ {0,60}(?<comment>Name:) (?<type>.{1,1000}?) (?<comment2>- Function:) (?<function>\w{1,60}\.\w{1,60})/dg,
    //       Result: False
    /(?<comment>\bResult:) (?:(?<logSuccess>True|Clean|Changed)|(?<logError>False|Failed)|(?<logWarning>None|Differs))\b/dg,
    // Failed:    2
    /^ {0,60}(?:(?<logError>Failed: {1,8}[1-9]\d*|Minion did not return\.|Data failed to compile:)|(?<logSuccess>Succeeded: {1,8}[1-9]\d*))/dg,
  ],
};
