// npm run build [-- BUNDLE…]
import { BUNDLE_NAMES, buildBundles } from './bundles';

const names = process.argv.slice(2);
const unknown = names.find((name) => !BUNDLE_NAMES.includes(name));
if (unknown !== undefined) {
  console.error(`There is no bundle "${unknown}". The bundles are ${BUNDLE_NAMES.join(', ')}.`);
  process.exit(2);
}
process.exitCode = (await buildBundles(names.length > 0 ? names : BUNDLE_NAMES)) ? 0 : 1;
