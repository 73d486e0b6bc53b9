// Turns Go types into the entries that server/src/bodies/protobuf/schema.ts describes and reads.
import type { GoTypes } from './go-types';

// k8s.io/api/apps/v1   k8s.io/apimachinery/pkg/apis/meta/v1   github.com/openshift/api/route/v1
const API_PACKAGE =
  /^(?:k8s\.io\/(?:api|(?:apimachinery|apiserver|apiextensions-apiserver|kube-aggregator|metrics)\/pkg\/apis)|github\.com\/(?<vendor>openshift)\/api)\/(?<group>\w+)\/(?<version>v\d\w*)$/;
// protobuf:"bytes,3,opt,name=namespace"   json:"namespace,omitempty"
const PROTOBUF_TAG = /protobuf:"\w+,(?<number>\d+)/;
const JSON_TAG = /json:"(?<name>[^",]*)(?<options>[^"]*)"/;

/** Types that write their own JSON, by the name under which the decoder knows them. */
const WELL_KNOWN = new Map([
  ['meta/v1.Time', 'time'],
  ['meta/v1.MicroTime', 'microtime'],
  ['meta/v1.Duration', 'duration'],
  ['meta/v1.FieldsV1', 'json'],
  ['apiextensions/v1.JSON', 'json'],
  ['apiextensions/v1beta1.JSON', 'json'],
  ['runtime.RawExtension', 'json'],
  ['resource.Quantity', 'quantity'],
  ['intstr.IntOrString', 'intorstring'],
]);
/** The unions of a CRD's schema, which JSON shows as the member that is set. */
const UNION = /\.JSONSchemaPropsOr\w+$/;
/** The one map that is a message of its own. Slices show it by a method, which is harder to find for a map. */
const WRAPPED_MAP = 'OptionalNodeSelector';

/** Every protobuf message of the API packages in a binary. */
export function readApiTypes(go: GoTypes): Map<string, string[]> {
  const table = new Map<string, string[]>();

  function nameOf(type: number): string {
    const path = go.packagePath(type);
    const { vendor, group, version } = API_PACKAGE.exec(path)?.groups ?? {};
    return `${group ? [vendor, group, version].filter(Boolean).join('/') : path.replace(/^.*\//, '')}.${go.name(type)}`;
  }

  function define(name: string, readFields: () => string[]): string {
    // Set first, because a type can hold itself.
    if (!table.has(name)) table.set(name, []).set(name, readFields());
    return name;
  }

  function describe(type: number): string {
    const kind = go.kind(type);
    if (kind === 'pointer') return `*${describe(go.element(type))}`;
    if (kind === 'struct') return WELL_KNOWN.get(nameOf(type)) ?? define(nameOf(type), () => fieldsOf(type));
    if (kind !== 'slice' && kind !== 'map') return kind ?? 'unknown';
    const element = describe(go.element(type)).replace(/^\*/, '');
    if (kind === 'slice' && element === 'byte') return 'bytes';
    const collection = `${kind === 'map' ? '{}' : '[]'}${element}`;
    if (go.name(type) === WRAPPED_MAP) return define(`openshift.${WRAPPED_MAP}`, () => [`1 = ${collection}`]);
    return go.methods(type).includes('MarshalTo') ? define(nameOf(type), () => [`1 = ${collection}`]) : collection;
  }

  function fieldsOf(type: number): string[] {
    return go.fields(type).flatMap((field) => {
      const number = PROTOBUF_TAG.exec(field.tag)?.groups?.number;
      const { name = field.name, options = '' } = JSON_TAG.exec(field.tag)?.groups ?? {};
      if (number === undefined || name === '-') return [];
      const key = UNION.test(nameOf(type))
        ? '='
        : name === ''
          ? '...'
          : name + (options.includes('omitempty') ? '?' : '');
      return [`${number} ${key} ${describe(field.type)}`];
    });
  }

  for (const pointer of go.linked.filter((type) => go.kind(type) === 'pointer')) {
    const type = go.element(pointer);
    if (go.kind(type) !== 'struct' || !API_PACKAGE.test(go.packagePath(type))) continue;
    if (go.fields(type).some((field) => PROTOBUF_TAG.test(field.tag))) describe(type);
  }
  return table;
}
