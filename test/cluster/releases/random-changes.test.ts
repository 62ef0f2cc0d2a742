import { Chart } from 'cdk8s';
import { OperatorBundle } from 'opsynth';
import { readFromServer } from '../../support/api-server';
import { apply, describeOnCluster, eventually, get, kubectl } from '../../support/kubectl';
import { configMap, testApp } from '../plan-support';
import { add, claim, deploy, namespaceOf, secret, widgetKind } from './support';

const seed = Number(process.env.OPSYNTH_TEST_SEED ?? 1);
const changeCount = process.env.OPSYNTH_TEST_SOAK ? 200 : 30;

/** Gives whole numbers below a limit, the same ones for a seed. */
function randomFrom(start: number) {
  let state = start;
  return (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

const kinds = ['ConfigMap', 'ConfigMap', 'Secret', 'ServiceAccount', 'Widget', 'Widget', 'PersistentVolumeClaim'];
const homes = ['test', 'test/a', 'test/b', 'other', 'other/c'];

interface Item {
  kind: string;
  name: string;
  value: string;
  home: string;
  version: string;
  keep: boolean;
}

describeOnCluster(`${changeCount} random changes from seed ${seed}, with runners killed in between`, () => {
  test(
    "leave exactly the program's objects, the kept ones and the strangers",
    async () => {
      const random = randomFrom(seed);
      const pick = <T>(items: readonly T[]) => items[random(items.length)];
      const app = testApp('random');
      const neighbour = testApp('neighbour', app);
      const { crd, widget } = widgetKind();
      const items: Item[] = [];
      const done: Record<string, number> = {};
      const count = (what: string) => (done[what] = (done[what] ?? 0) + 1);

      // Few names, so that objects come back, also while a killed run has left them half pruned.
      const keyOf = ({ kind, name }: { kind: string; name: string }) => `${kind}/${name}`;
      function freeName(kind: string, keep: boolean) {
        for (let range = 12; ; range++) {
          const name = `${keep ? 'kept' : 'item'}-${random(range)}`;
          if (!items.some((item) => keyOf(item) === keyOf({ kind, name }))) return name;
        }
      }
      const changes = {
        add() {
          const kind = pick(kinds);
          const keep = kind === 'PersistentVolumeClaim' || random(8) === 0;
          items.push({ kind, keep, name: freeName(kind, keep), value: '0', home: pick(homes), version: 'v1' });
        },
        change: (item: Item) => (item.value = String(random(1e6))),
        remove: (item: Item) => items.splice(items.indexOf(item), 1),
        move: (item: Item) =>
          Object.assign(item, { home: pick(homes.filter((home) => home !== item.home)), version: pick(['v1', 'v2']) }),
        rename: (item: Item) => (item.name = freeName(item.kind, item.keep)),
      };
      function objectOf({ kind, name, value, version }: Item) {
        const made = {
          ConfigMap: configMap(name),
          Secret: secret(name, { value }),
          Widget: widget(name, { value }, version),
          PersistentVolumeClaim: claim(name),
        };
        return { ...(made[kind] ?? { apiVersion: 'v1', kind }), metadata: { name, labels: { value } } };
      }
      const synth = () =>
        app.synth((chart) => {
          // With no object in common, two folders would count as two programs.
          add(chart, [crd(), configMap('constant')]);
          const other = new Chart(chart.node.root, 'other', { namespace: app.namespace });
          const scopes = [
            chart,
            new OperatorBundle(chart, 'a'),
            new OperatorBundle(chart, 'b'),
            other,
            new OperatorBundle(other, 'c'),
          ];
          for (const item of items) add(scopes[homes.indexOf(item.home)], [objectOf(item)], { keep: item.keep });
        });
      async function look() {
        const collections = [
          ...['configmaps', 'secrets', 'serviceaccounts', 'persistentvolumeclaims'].map((plural) => [
            '/api/v1',
            plural,
          ]),
          [`/apis/${crd().spec.group}/v1`, 'widgets'],
        ];
        const read = ([root, plural]: string[]) => readFromServer(`${root}/namespaces/${app.namespace}/${plural}`);
        // The server closes a connection that has been idle.
        const lists = await eventually(() => Promise.all(collections.map(read)));
        return new Map<string, { uid: string; value?: string }>(
          lists.flatMap(({ kind, items: found }) =>
            found
              .filter(({ metadata }) => !['constant', 'default', 'kube-root-ca.crt'].includes(metadata.name))
              .map(({ metadata: { name, uid, labels } }) => [
                keyOf({ kind: kind.replace(/List$/, ''), name }),
                { uid, value: labels?.value },
              ]),
          ),
        );
      }

      apply([namespaceOf(app.namespace), crd()]);
      apply([configMap('stranger'), secret('stranger', { a: 'b' })], ['-n', app.namespace]);
      neighbour.synth((chart) => add(chart, [configMap('neighbour'), secret('neighbour', { a: 'b' })]), 'neighbour');
      await neighbour.opsynth([...deploy, '--prune']);
      // What must never be deleted, with its UID: strangers, and kept objects from the moment that they exist.
      const lasting = new Map([...(await look())].map(([key, { uid }]) => [key, uid]));
      let steady = new Map<string, string>();
      for (let index = 0; index < 8; index++) changes.add();

      for (let made = 0; made < changeCount;) {
        for (let left = Math.min(1 + random(8), changeCount - made); left > 0; left--, made++) {
          const verb = items.length < 5 ? 'add' : pick(Object.keys(changes));
          changes[verb](pick(items));
          count(verb);
        }
        synth();
        steady = new Map([...steady].filter(([key]) => items.some((item) => keyOf(item) === key)));
        // Past the run's last write, it is not killed.
        const killAtWrite = made < changeCount && random(4) > 0 ? 1 + random(items.length + 16) : 0;
        const { code, output } = await app.launch([...deploy, '--prune'], { killAtWrite }).ended;
        if (code !== null && code !== 0) throw new Error(output);
        count(code === null ? 'killed runs' : 'complete runs');
        for (const [key, { uid }] of await look())
          if (key.includes('/kept-') && !lasting.has(key)) lasting.set(key, uid);
        // Sometimes the program changes again before the next run, which then cannot resume.
        if (code === null && random(2) === 0) continue;
        if (code === null) await app.opsynth([...deploy, '--prune']);

        const live = await look();
        expect([...live.keys()].sort()).toEqual([...new Set([...items.map(keyOf), ...lasting.keys()])].sort());
        for (const item of items) expect([keyOf(item), live.get(keyOf(item)).value]).toEqual([keyOf(item), item.value]);
        for (const [key, uid] of [...lasting, ...steady]) expect([key, live.get(key).uid]).toEqual([key, uid]);
        count('checks');
        steady = new Map(items.map((item) => [keyOf(item), live.get(keyOf(item)).uid]));
        for (const [key, { uid }] of live) if (key.includes('/kept-')) lasting.set(key, uid);

        // A stranger may well copy one of the app's objects, mark and all.
        const original = items.find(({ kind }) => kind === 'ConfigMap');
        if (original && random(4) === 0) {
          const { metadata, ...copy } = get('configmap', original.name, '-n', app.namespace);
          const name = `copy-${made}`;
          kubectl(
            ['create', '-n', app.namespace, '-f', '-'],
            JSON.stringify({ ...copy, metadata: { name, annotations: metadata.annotations } }),
          );
          lasting.set(`ConfigMap/${name}`, (await look()).get(`ConfigMap/${name}`).uid);
        }
      }
      await app.opsynth(['drift']);
      await neighbour.opsynth(['drift']);
      expect(done['killed runs']).toBeGreaterThan(0);
      process.stdout.write(`seed ${seed}: ${JSON.stringify(done)}\n`);
    },
    changeCount * 20_000,
  );
});
