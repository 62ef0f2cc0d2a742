import { createServer as createPlainServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import type { TLSSocket } from 'node:tls';

/** Servers that answer with what they have seen of the caller, and a proxy that leads only to them. */
export async function startServers(certificate: Record<string, string>) {
  const tunnels = new Set<number>();
  function echo({ headersDistinct, socket }: IncomingMessage, answer: ServerResponse) {
    const headers = Object.entries(headersDistinct).filter(([name]) => /^(authorization|impersonate-)/.test(name));
    const seen = {
      server: (socket as TLSSocket & { servername?: string }).servername?.split('.')[0],
      ...Object.fromEntries(headers.map(([name, values]) => [name.toLowerCase(), values.join(' | ')])),
      certificate: (socket as TLSSocket).getPeerCertificate?.().subject?.CN,
      proxied: tunnels.has(socket.remotePort) || undefined,
    };
    const code = seen['authorization'] === 'Bearer expired' ? 401 : 200;
    answer.writeHead(code, { 'content-type': 'application/json' });
    answer.end(JSON.stringify({ gitVersion: JSON.stringify(seen) }));
  }
  const keys = { cert: certificate['tls.crt'], key: certificate['tls.key'] };
  const secure = createServer({ ...keys, requestCert: true, rejectUnauthorized: false }, echo);
  const portOf = (server) => (server.address() as AddressInfo).port;
  const proxy = createPlainServer().on('connect', (_, caller) => {
    const onward = connect(portOf(secure), '127.0.0.1', () => {
      tunnels.add(onward.localPort);
      caller.write('HTTP/1.1 200 OK\r\n\r\n');
      caller.pipe(onward).pipe(caller);
    });
    for (const socket of [caller, onward]) socket.on('error', () => {}).on('close', () => onward.destroy());
  });
  const servers = [secure, createPlainServer(echo), proxy];
  await Promise.all(servers.map((each) => new Promise<void>((resolve) => each.listen(0, '127.0.0.1', resolve))));
  const [port, plainPort, proxyPort] = servers.map(portOf);
  return { port, plainPort, proxyPort, close: () => servers.forEach((each) => each.close().closeAllConnections()) };
}
