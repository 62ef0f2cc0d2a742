import { execFileSync, spawn } from 'node:child_process';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { App, type AppProps } from '../../../lib';
import { temporaryFolder } from '../../support/temporary';

/** Not at the repository's root, as for one of several environments. */
export const outdir = 'deploy/production';

/** A project in Git, served on loopback. */
export class Repository {
  readonly root = temporaryFolder();
  private readonly server = createServer((request, response) => void this.answer(request, response));

  static async serve() {
    const repository = new Repository();
    repository.git('init', '--initial-branch=main');
    await new Promise<void>((resolve) => repository.server.listen(0, '127.0.0.1', resolve));
    return repository;
  }

  get url() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/.git`;
  }

  get head() {
    return this.git('rev-parse', 'HEAD');
  }

  /** Synthesizes at the repository's root, and commits all that is written. */
  commit(props: AppProps, define: (app: App) => unknown) {
    const start = process.cwd();
    process.chdir(this.root);
    try {
      const app = new App({ outdir, ...props });
      define(app);
      app.synth();
    } finally {
      process.chdir(start);
    }
    this.git('add', '--all');
    this.git('commit', '--message=Change the app');
  }

  revert() {
    this.git('revert', '--no-edit', 'HEAD');
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  private git(...args: string[]) {
    const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...author, ...args], { cwd: this.root, encoding: 'utf8' }).trim();
  }

  /** Both tools speak only Git's smart protocol, which Git serves as a CGI program. */
  private async answer(request: IncomingMessage, response: ServerResponse) {
    const [PATH_INFO, QUERY_STRING] = String(request.url).split('?');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: this.root,
      GIT_HTTP_EXPORT_ALL: '1',
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      PATH_INFO,
      QUERY_STRING,
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin.on('error', () => {}));
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.subarray(0, end).toString().split('\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
    response.writeHead(parseInt(Status), headers).end(output.subarray(end + 4));
  }
}
