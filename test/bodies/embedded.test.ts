import { describe, expect, it } from 'vitest';
import { findEmbedded } from '../../server/src/bodies/embedded';
import { MappedText } from '../../server/src/core/text/mapped-text';
import { jsonOf } from './samples';

const found = (text) => findEmbedded(new MappedText(text, 0)).map(({ decoded }) => jsonOf(decoded));

describe('structs and JSON inside a message', () => {
  it('reads %+v, whose values may hold spaces or be empty', () => {
    const text =
      'status {Phase:Running Conditions:[{Type:Ready Since:2018-09-17 11:12:06 +0000 UTC Reason: Code:0}] Labels:map[app:web tier:a b] IP:<nil>} is new';
    expect(found(text)).toEqual([
      {
        Phase: 'Running',
        Conditions: [{ Type: 'Ready', Since: '2018-09-17 11:12:06 +0000 UTC', Reason: '', Code: 0 }],
        Labels: { app: 'web', tier: 'a b' },
        IP: null,
      },
    ]);
  });

  it('reads the String() of an API type, keeping a struct without field names as text', () => {
    const text =
      'add &Pod{ObjectMeta:{web  shop 12},Spec:PodSpec{Ports:[]Port{Port{Name:a, b,},},Limits:ResourceList{cpu: {{1 0} 1},},Selector:map[string]string{app: web,},},}';
    expect(found(text)).toEqual([
      {
        ObjectMeta: '{web  shop 12}',
        Spec: { Ports: [{ Name: 'a, b' }], Limits: { cpu: '{{1 0} 1}' }, Selector: { app: 'web' } },
      },
    ]);
  });

  it('reads %#v, with its quotes and typed nils', () => {
    const text = String.raw`v1.Pod{Name:"a \"b\", C:}", Labels:map[string]string{"app":"web"}, Args:[]string{"x", "y"}, Env:[]v1.Env(nil)}`;
    expect(found(text)).toEqual([{ Name: 'a "b", C:}', Labels: { app: 'web' }, Args: ['x', 'y'], Env: null }]);
  });

  it('reads JSON inside two layers of Go quoting', () => {
    const patch = { metadata: { uid: '0b7c' }, status: { phase: 'Failed' } };
    expect(
      found(`err=${JSON.stringify(`failed to patch status ${JSON.stringify(JSON.stringify(patch))} for pod`)}`),
    ).toEqual([patch]);
  });

  it('keeps what there is of a struct that is cut off', () => {
    expect(found('&Pod{Spec:PodSpec{NodeName:node-1,Priority:*0,Hostname:we')).toEqual([
      { Spec: { NodeName: 'node-1', Priority: '*0' } },
    ]);
  });
});
