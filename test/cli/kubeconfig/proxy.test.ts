import { proxyFor } from '../../../lib/cluster/kubeconfig/proxy';

test.each([
  ['api.example.com', '', true],
  ['api.example.com', '*', false],
  ['api.example.com', 'other.com, EXAMPLE.com', false],
  ['api.example.com', 'ample.com', true],
  ['api.example.com', '.example.com', false],
  ['example.com', '.example.com', true],
  ['api.example.com', '*.example.com', false],
  ['api.example.com', 'example.com:443', false],
  ['api.example.com:6443', 'example.com:443', true],
  ['10.1.2.3', '10.0.0.0/8', false],
  ['10.1.2.3', '10.0.0.0/16,2.3,10.0.0.0/99', true],
  ['10.1.2.3:6443', '10.1.2.3:6443', false],
  ['[fd00::1]:6443', 'fd00::/8', false],
  ['[fd00::1]:6443', '[fd00::1]:6443', false],
  ['[::1]', '', false],
  ['localhost', '', false],
])('%s with NO_PROXY=%s goes through the proxy: %s', (host, NO_PROXY, expected) => {
  const proxy = proxyFor(new URL(`https://${host}`), { HTTPS_PROXY: 'proxy:3128', HTTP_PROXY: 'other', NO_PROXY });
  expect(proxy).toBe(expected ? 'http://proxy:3128' : undefined);
});
