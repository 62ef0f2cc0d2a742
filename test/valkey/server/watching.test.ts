import { spawn, spawnSync } from 'node:child_process';
import { Valkey, ValkeyCluster } from '../../../lib';
import { freePorts } from '../../store/servers';
import { eventually } from '../../support/kubectl';
import { captureWarnings, errorsOf, newChart } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { LocalPod } from './local-pod';

captureWarnings();

const watched = { serviceMonitor: true, alerts: true, dashboard: true };
const scheduled = { backup: { size: '1Gi', schedule: '0 * * * *', timeoutSeconds: 300 } };

function appWith(Store, props) {
  const { app, chart } = newChart();
  const shards = Store === ValkeyCluster && { shards: 3 };
  new Store(chart, 'cache', { auth: 'none', replicas: 1, persistence: { size: '1Gi' }, ...shards, ...props });
  return app;
}

function synth(Store, props = {}) {
  const objects = JSON.parse(JSON.stringify(appWith(Store, { ...watched, ...props }).synthObjects()));
  const configMap = objects.find(({ metadata }) => metadata.name === 'cache-dashboard');
  const { panels } = JSON.parse(configMap.data['valkey.shop.cache.json']);
  const { rules } = objects.find(({ kind }) => kind === 'PrometheusRule').spec.groups[0];
  const queries: string[] = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  return { configMap, panels, rules, queries };
}

describe.each([Valkey, ValkeyCluster])('%p', (Store) => {
  test('the dashboard has the label that Grafana looks for, and reads only this store', () => {
    const { configMap, panels, queries } = synth(Store);
    expect(configMap.metadata.labels.grafana_dashboard).toBe('1');
    expect(new Set(panels.map(({ gridPos }) => `${gridPos.x} ${gridPos.y}`)).size).toBe(panels.length);
    const selectors = queries.flatMap((query) => query.match(/redis_\w+(\{.*?\})?/g));
    for (const selector of selectors) expect(selector).toContain('namespace="shop",service="cache-headless"}');
    const { metadata } = synth(Store, { dashboard: { labels: { a: 'b' }, annotations: { folder: 'c' } } }).configMap;
    expect(metadata).toMatchObject({ labels: { a: 'b' }, annotations: { folder: 'c' } });
    expect(metadata.labels.grafana_dashboard).toBeUndefined();
  });

  test('the dashboard needs the ServiceMonitor', () => {
    expect(String(errorsOf(appWith(Store, { dashboard: true })))).toContain('labels of serviceMonitor');
  });

  test.each([
    [{}, []],
    [{ backup: { size: '1Gi' } }, ['ValkeyBackupFailed']],
    [scheduled, ['ValkeyBackupFailed', 'ValkeyBackupOverdue']],
  ])('with %j, the alerts on backups are %j', (props, expected) => {
    const names = synth(Store, props).rules.map(({ alert }) => alert);
    expect(names.filter((name) => name.includes('Backup'))).toEqual(expected);
  });
});

describeWith(['OPSYNTH_TEST_PROMTOOL'], 'under Prometheus', () => {
  function promtool(rules: object[], tests: object[]) {
    const cwd = temporaryFolder({
      'rules.json': JSON.stringify({ groups: [{ name: 'all', rules }] }),
      'tests.json': JSON.stringify({ rule_files: ['rules.json'], tests }),
    });
    const { stdout, stderr } = spawnSync(setting('OPSYNTH_TEST_PROMTOOL'), ['test', 'rules', 'tests.json'], { cwd });
    return `${stdout}${stderr}`;
  }

  test.each([Valkey, ValkeyCluster])('every query of %p can be evaluated', (Store) => {
    const { rules, queries } = synth(Store, scheduled);
    const tests = [{ promql_expr_test: queries.map((expr) => ({ expr, eval_time: '1m', exp_samples: [] })) }];
    expect(promtool(rules, tests)).toContain('SUCCESS');
  });

  // A value for each minute. The cluster test under Prometheus shows that the exporter gives such series.
  function server(pod: string, changes: Record<string, string> = {}, policy = 'noeviction') {
    const isPrimary = pod.startsWith('primary');
    const metrics = {
      'up{}': '1x90',
      'redis_up{}': '1x90',
      [`redis_instance_info{role="${isPrimary ? 'master' : 'slave'}",maxmemory_policy="${policy}",}`]: '1x90',
      'redis_connected_slaves{}': isPrimary ? '1x90' : '0x90',
      ...(!isPrimary && { 'redis_master_link_up{}': '1x90' }),
      'redis_memory_used_bytes{}': '89x90',
      'redis_memory_max_bytes{}': '100x90',
      'redis_cluster_slots_ok{}': '16384x90',
      'redis_cluster_size{}': '1x90',
      ...Object.fromEntries(Object.entries(changes).map(([metric, values]) => [`${metric}{}`, values])),
    };
    const labels = `namespace="shop",service="cache-headless",pod="${pod}"}`;
    return Object.fromEntries(Object.entries(metrics).map(([name, values]) => [name.replace('}', labels), values]));
  }
  const pair = (primary = {}, replica = {}, policy?: string) => ({
    ...server('primary', primary, policy),
    ...server('replica', replica, policy),
  });
  const elsewhere = (series: object) =>
    Object.fromEntries(Object.entries(series).map(([name, values]) => [name.replace('cache-', 'other-'), values]));
  const full = { redis_memory_used_bytes: '91x90' };
  const alone = { redis_connected_slaves: '0x90' };
  const unserved = { redis_cluster_slots_ok: '16383x90' };
  const twoShards = { redis_cluster_size: '2x90' };
  const both = [Valkey, ValkeyCluster];

  // Each alert that fires, with the minute from which it does.
  const cases: [string, unknown[], object, Record<string, number>][] = [
    ['a sound store', both, pair(), {}],
    ['another store in trouble', both, { ...pair(), ...elsewhere(pair({ ...full, up: '0x90' }, twoShards)) }, {}],
    ['a server that is down', both, pair({}, { redis_up: '0x90' }), { NodeDown: 5 }],
    ['an exporter that is down', both, pair({}, { up: '0x90' }), { NodeDown: 5 }],
    ['a restart', both, pair({ redis_connected_slaves: '0x3 1x86' }, { up: '0x3 1x86' }), {}],
    ['a link that is down', both, pair({}, { redis_master_link_up: '0x90' }), { ReplicaUnlinked: 10 }],
    ["a replica's pod that is missing", both, server('primary', alone), { ReplicasMissing: 10 }],
    ['a full server', both, pair(full), { MemoryHigh: 10 }],
    ['a full server that evicts only keys with expiry', both, pair(full, {}, 'volatile-lru'), { MemoryHigh: 10 }],
    ['a full cache', both, pair(full, full, 'allkeys-lfu'), {}],
    ['no maxmemory', both, pair({ redis_memory_max_bytes: '0x90' }), {}],
    ['two primaries', [Valkey], { ...pair(), ...server('primary-2') }, { NoPrimary: 1 }],
    ['no primary', [Valkey], server('replica'), { NoPrimary: 1, ReplicasMissing: 10 }],
    ['no pod at all', [Valkey], elsewhere(pair()), { NoPrimary: 1 }],
    ['no pod at all', [ValkeyCluster], elsewhere(pair()), { SlotsUnserved: 1 }],
    ['a slot that is not served', [ValkeyCluster], pair(unserved, unserved), { SlotsUnserved: 1 }],
    ['one member that has yet to hear of the others', [ValkeyCluster], pair({}, unserved), {}],
    ['a shard too many', [ValkeyCluster], pair(twoShards, twoShards), { ScalingStuck: 60 }],
  ];

  describe.each(both)('the alerts of %p', (Store) => {
    test.each(cases.filter(([, stores]) => stores.includes(Store)))('%s', (_, __, series, firing) => {
      const { rules } = synth(Store, Store === ValkeyCluster ? { shards: 1 } : {});
      const checks = [0, 1, 4, 5, 9, 10, 59, 60].map((minute) => ({
        expr: 'group by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: `${minute}m`,
        exp_samples: Object.keys(firing)
          .filter((name) => firing[name] <= minute)
          .map((name) => ({ labels: `{alertname="Valkey${name}"}`, value: 1 })),
      }));
      const input = Object.entries(series).map(([name, values]) => ({ series: name, values }));
      expect(promtool(rules, [{ interval: '1m', input_series: input, promql_expr_test: checks }])).toContain('SUCCESS');
    });

    test('each of them has a case in which it fires', () => {
      const fired = cases.filter(([, stores]) => stores.includes(Store)).flatMap((each) => Object.keys(each[3]));
      const alerts = synth(Store).rules.map(({ alert }) => alert.replace('Valkey', ''));
      expect(new Set(fired)).toEqual(new Set(alerts));
    });
  });

  // As kube-state-metrics gives them.
  const job = (name: string, started: number, outcome: string) => ({
    [`kube_job_status_start_time{namespace="shop",job_name="${name}"}`]: `${started}x30`,
    [`kube_job_${outcome}{namespace="shop",job_name="${name}",condition="true"}`]: '1x30',
    [`kube_job_${outcome}{namespace="shop",job_name="${name}",condition="false"}`]: '0x30',
  });
  const cronJob = (values: Record<string, string>) =>
    Object.fromEntries(
      Object.entries({ next_schedule_time: '3600x30', spec_suspend: '0x30', ...values }).map(([metric, each]) => [
        `kube_cronjob_${metric}{namespace="shop",cronjob="cache-backup"}`,
        each,
      ]),
    );
  const runs = (scheduled: string, succeeded?: string) =>
    cronJob({ status_last_schedule_time: scheduled, ...(succeeded && { status_last_successful_time: succeeded }) });

  test.each([
    ['a first backup that fails', job('cache-backup', 5, 'failed'), 'Failed'],
    [
      'a failure after a success',
      { ...job('cache-backup-1', 5, 'complete'), ...job('cache-backup-2', 9, 'failed') },
      'Failed',
    ],
    ['a success after a failure', { ...job('cache-backup-1', 5, 'failed'), ...job('cache-backup', 9, 'complete') }, ''],
    ['other Jobs that fail', { ...job('cache-backups', 5, 'failed'), ...job('my-cache-backup', 5, 'failed') }, ''],
    ['a run that has succeeded', runs('5x30', '9x30'), ''],
    ['a run that has never succeeded', runs('5x30'), 'Overdue'],
    ['a run that has not succeeded in its time', runs('9x30', '5x30'), 'Overdue'],
    ['a run that is still in its time', runs('5x14 900x15', '9x30'), ''],
    ['runs that follow each other closely', runs('60+60x30', '50+60x30'), ''],
    ['a run that has not started', cronJob({ next_schedule_time: '60x30' }), 'Overdue'],
    ['a suspended schedule', cronJob({ spec_suspend: '1x30' }), 'Overdue'],
  ])('%s', (_, series, firing) => {
    const rules = synth(Valkey, scheduled).rules.filter(({ alert }) => alert.includes('Backup'));
    const checks = rules.map(({ alert, labels, annotations }) => ({
      eval_time: '20m',
      alertname: alert,
      exp_alerts: alert === `ValkeyBackup${firing}` ? [{ exp_labels: labels, exp_annotations: annotations }] : [],
    }));
    const input = Object.entries(series).map(([name, values]) => ({ series: name, values }));
    expect(promtool(rules, [{ interval: '1m', input_series: input, alert_rule_test: checks }])).toContain('SUCCESS');
  });
});

describeWith(['OPSYNTH_TEST_VALKEY', 'OPSYNTH_TEST_EXPORTER'], 'the real exporter', () => {
  test("follows a rotation, and has the dashboard's metrics", async () => {
    const pod = new LocalPod('sh');
    const [old, next] = ['old', 'next'].map((word) => `${word} "'\\ é\n`);
    await pod.start({ auth: { secretName: 'logins' } }, { password: old, 'password-spare': next });
    const [port] = await freePorts(1);
    const env = {
      REDIS_ADDR: pod.address,
      REDIS_PASSWORD: old,
      REDIS_PASSWORD_FILE: pod.path('run/exporter.json'),
      REDIS_EXPORTER_WEB_LISTEN_ADDRESS: `127.0.0.1:${port}`,
    };
    const exporter = spawn(setting('OPSYNTH_TEST_EXPORTER'), { env, stdio: 'ignore' });
    const get = async (path: string) => (await fetch(`http://127.0.0.1:${port}${path}`)).text();
    try {
      await eventually(async () => expect(await get('/metrics')).toContain('\nredis_up 1'), 20);
      pod.rotate({ password: next, 'password-spare': undefined });
      expect(await get('/metrics')).toContain('\nredis_up 0');
      expect(await get('/-/reload')).toBe('ok');
      pod.ask('SET a a');
      const metrics = await get('/metrics');
      expect(metrics).toContain('\nredis_up 1');
      const used = new Set(
        synth(Valkey)
          .queries.join()
          .match(/redis_\w+/g),
      );
      // Only a primary with a replica has this one.
      expect([...used].filter((name) => !metrics.includes(`TYPE ${name} `))).toEqual([
        'redis_connected_slave_offset_bytes',
      ]);
    } finally {
      exporter.kill();
      await pod.stop();
    }
  });
});
