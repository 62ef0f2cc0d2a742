import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { parse } from 'yaml';
import { AnsibleOperator } from '../../../lib/ansible';
import { Field } from '../../../lib/bundle/crd-field';
import { suppressFindings } from '../../../lib/construct/declare';
import { SquashDebugger } from '../../../lib/squash';
import { apply, describeOnCluster, get, tryKubectl } from '../../support/kubectl';
import { install, objectsOf, runPlaybook } from './support';

describeOnCluster(
  "generated playbooks, under real Ansible and the operator's account",
  () => {
    const installed: ReturnType<typeof install>[] = [];
    afterAll(() => installed.forEach((each) => each.remove()));

    test("Squash's makes direct mode's objects, changes nothing again, and deletes only its own", () => {
      const namespace = `squash-playbook-${process.pid}`;
      const shared = { namespace, client: { podTemplate: { spec: { nodeSelector: { debugging: 'nowhere' } } } } };
      const [chart, directChart] = [Testing.chart(), Testing.chart()];
      for (const each of [chart, directChart]) suppressFindings(each, 'squash-cri-version');
      const props = { ...shared, image: 'localhost/operator:1', replicas: 0, createNamespace: true };
      const operator = install(new SquashDebugger(chart, 'first', { ...props, mode: 'operator' }), chart);
      installed.push(operator);
      const first = get('squash', 'first', '-n', namespace);
      const second = { ...first, metadata: { name: 'second', namespace }, spec: { criSocket: '/run/other.sock' } };
      apply([second]);

      expect(runPlaybook(operator, first)).toEqual({ changed: 1 });
      new SquashDebugger(directChart, 'first', { ...shared, mode: 'direct' });
      const direct = Object.fromEntries(
        Testing.synth(directChart).map((each) => [`${each.kind}/${each.metadata.name}`, each]),
      );
      expect(objectsOf(namespace, 'first')).toMatchObject(direct);
      expect(runPlaybook(operator, second)).toEqual({ changed: 1 });
      expect(runPlaybook(operator, first)).toEqual({ changed: 0 });

      const [{ finalizer }] = parse(readFileSync(join(operator.context, 'watches.yaml'), 'utf8'));
      expect(runPlaybook(operator, first, finalizer.vars)).toEqual({ changed: 1 });
      expect(objectsOf(namespace, 'first')).toEqual({});
      const left = objectsOf(namespace, 'second');
      expect(Object.keys(left)).toHaveLength(7);
      expect(left['DaemonSet/second-client'].spec.template.spec.volumes[0].hostPath.path).toBe('/run/other.sock');

      const may = (...args: string[]) =>
        tryKubectl(['auth', 'can-i', '--as', `system:serviceaccount:${namespace}:first`, ...args]).ok;
      expect(may('create', 'daemonsets', '-n', namespace)).toBe(true);
      expect([may('get', 'secrets', '-n', namespace), may('create', 'daemonsets', '-n', 'default')]).toEqual([
        false,
        false,
      ]);
      expect(() => apply([{ ...second, metadata: { name: '1.st', namespace } }])).toThrow(/part of a Service's/);
    });

    test('text stays text and other values keep their type, from the program and from a resource', () => {
      const namespace = `ansible-text-${process.pid}`;
      const texts = [
        '{{ 7 * 7 }}',
        '{% raw %}{# a #}{',
        '"\\n\\\' \\',
        'a\n---\n  b: c\r\n',
        'no',
        '0755',
        '[1]',
        '',
        'é 😀 \u2028\u0085',
        'jinja0',
      ];
      const keys = texts.map((_, index) => `k${index}`);
      const chart = Testing.chart();
      const spec = Field.object({
        texts: Field.map(Field.string()),
        port: Field.integer(),
        on: Field.boolean(),
        items: Field.string(),
      });
      const construct = new AnsibleOperator(chart, 'notes', {
        namespace,
        createNamespace: true,
        watchNamespaces: [namespace],
        image: 'localhost/operator:1',
        replicas: 0,
        crd: { group: `p${process.pid}.example.com`, version: 'v1', kind: 'Note', spec },
        objects: ({ name, spec }) => [
          {
            apiVersion: 'v1',
            kind: 'ConfigMap',
            metadata: { name, annotations: spec<Record<string, string>>('texts', {}) },
            data: Object.fromEntries([
              ['mixed', `${spec('port', 1)} ${spec('on', true)} ${spec('items', 'none')}`],
              ['port', String(spec('port', 1))],
              ['on', String(spec('on', true))],
              ...texts.flatMap((text, index) => [
                [`literal${index}`, text],
                [`fallback${index}`, spec('texts.absent', text)],
                [`whole${index}`, spec(`texts.${keys[index]}`, 'unset')],
                [`joined${index}`, `${text}${spec(`texts.${keys[index]}`, 'unset')}${text}`],
              ]),
            ]),
          },
          { apiVersion: 'v1', kind: 'Service', metadata: { name }, spec: { ports: [{ port: spec('port', 1) }] } },
        ],
      });
      const operator = install(construct, chart);
      installed.push(operator);
      const given = { texts: Object.fromEntries(keys.map((key, index) => [key, texts[index]])), port: 8080, on: false };
      const metadata = { name: 'no', namespace };
      runPlaybook(operator, { apiVersion: `p${process.pid}.example.com/v1`, kind: 'Note', metadata, spec: given });

      const { data, metadata: made } = get('configmap', 'no', '-n', namespace);
      expect(made.annotations).toMatchObject(given.texts);
      expect(data).toMatchObject({ mixed: '8080 false none', port: '8080', on: 'false' });
      for (const form of ['literal', 'fallback', 'whole', 'joined']) {
        const expected = texts.map((text) => text.repeat(form === 'joined' ? 3 : 1));
        expect([form, texts.map((_, index) => data[form + index])]).toEqual([form, expected]);
      }
      expect(get('service', 'no', '-n', namespace).spec.ports[0].port).toBe(8080);
    });
  },
  ['OPSYNTH_TEST_ANSIBLE_PLAYBOOK'],
);
