import { spawn, spawnSync } from 'node:child_process';
import { Valkey, ValkeyCluster } from '../../../lib';
import { freePorts } from '../../store/servers';
import { eventually } from '../../support/kubectl';
import { errorsOf, newChart } from '../../support/objects';
import { describeWith, setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { LocalPod } from './local-pod';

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

  // A value for each minute, as kube-state-metrics gives them.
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
