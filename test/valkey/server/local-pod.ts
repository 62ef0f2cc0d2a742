import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Valkey, type ValkeyProps } from '../../../lib';
import { freePorts, program, until } from '../../store/servers';
import { newChart } from '../../support/objects';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';

function synth(props: Partial<ValkeyProps>) {
  const { app, chart } = newChart();
  new Valkey(chart, 'queue', { auth: 'none', persistence: { size: '1Gi' }, ...props });
  const objects = JSON.parse(JSON.stringify(app.synthObjects()));
  const named = (start: string) => objects.find(({ metadata }) => metadata.name.startsWith(start));
  const { template } = objects.find(({ kind }) => kind === 'StatefulSet').spec;
  return { template, scripts: named('queue-scripts').data, live: named('queue-config').data['live.conf'] };
}

/** A real server in a folder that is laid out as its pod. The test takes the agent's turns. */
export class LocalPod {
  private readonly root = temporaryFolder({
    'etc/hosts': '127.0.0.1 queue-0.queue-headless.shop.svc.cluster.local\n',
    ...Object.fromEntries(['config', 'data', 'run', 'secrets'].map((folder) => [`${folder}/.keep`, ''])),
  });
  private env: Record<string, string> = {};
  private server?: ChildProcess;
  private port = 0;

  constructor(private readonly shell: string) {}

  get address() {
    return `redis://localhost:${this.port}`;
  }

  path = (file: string) => join(this.root, file);
  read = (file: string) => readFileSync(this.path(file), 'utf8');
  private moved = (text: string) => text.replace(/\/(run)\/valkey|\/(data|config|etc|secrets)\b/g, `${this.root}/$1$2`);

  /** Gives what the scripts log. */
  async start(props: Partial<ValkeyProps>, secrets: Record<string, string> = {}) {
    const { template, scripts, live } = synth(props);
    [this.port] = await freePorts(1);
    const write = (file: string, text: string) => writeFileSync(this.path(`config/${file}`), text);
    for (const [file, text] of Object.entries<string>(scripts))
      write(file, this.moved(text).replace('localhost:6379', `localhost:${this.port}`));
    write('valkey.conf', this.moved(template.metadata.annotations['opsynth.dev/valkey.conf']));
    write('users.conf', template.metadata.annotations['opsynth.dev/users.conf']);
    write('live.conf', live);
    this.setSecrets(secrets);
    const plain = template.spec.containers[0].env.filter(({ value }) => value !== undefined);
    this.env = {
      ...Object.fromEntries(plain.map(({ name, value }) => [name, value])),
      ...(secrets.password && { VALKEYCLI_AUTH: secrets.password }),
      PATH: `${setting('OPSYNTH_TEST_VALKEY')}:${process.env.PATH}`,
      POD_NAME: 'queue-0',
    };
    const log = this.run(`printf '%s\\n' 'bind 127.0.0.1' 'port ${this.port}' | write_configuration _own on`);
    this.server = spawn(program('valkey-server'), [this.path('run/valkey.conf')], { stdio: 'ignore' });
    await until('the server answers', () => this.ask('PING') === 'PONG');
    return log;
  }

  run(code: string) {
    const [shell, ...args] = this.shell.split(' ');
    const script = `. ${this.path('config/configure.sh')}; ${code}`;
    const { stdout, stderr } = spawnSync(shell, [...args, '-c', script], { env: this.env, encoding: 'utf8' });
    return (stdout + stderr).trimEnd();
  }

  ask = (command: string) => this.run(`${this.shell} ${this.path('config/cli.sh')} ${command}`);
  get = (name: string) => this.ask(`CONFIG GET ${name}`).split('\n')[1] ?? '';

  setSecrets(secrets: Record<string, string | undefined>) {
    for (const [file, text] of Object.entries(secrets)) {
      if (text === undefined) rmSync(this.path(`secrets/${file}`));
      else writeFileSync(this.path(`secrets/${file}`), text);
    }
  }

  rotate(secrets: Record<string, string | undefined>) {
    this.setSecrets(secrets);
    return this.run('follow_passwords _own switch_server');
  }

  configure(props: Partial<ValkeyProps>) {
    writeFileSync(this.path('config/live.conf'), synth(props).live);
    return this.run('follow_settings');
  }

  /** Those of the passwords that log the user in. */
  accepted(user: string, ...passwords: string[]) {
    return passwords.filter((password) => {
      const args = ['-h', '127.0.0.1', '-p', `${this.port}`, '-x', 'AUTH', user];
      return spawnSync(program('valkey-cli'), args, { input: password, encoding: 'utf8' }).stdout.trim() === 'OK';
    });
  }

  async stop() {
    if (existsSync(this.path('run/state.holding'))) rmSync(this.path('run/state.holding'));
    if (this.server?.kill('SIGKILL')) await once(this.server, 'exit');
  }
}
