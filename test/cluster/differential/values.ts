// What the mutator puts into fields. Sizes lie on both sides of the round numbers at which limits tend to be.

// prettier-ignore
export const texts = [
  '', ' ', 'a', 'A', 'two words', 'a_b', 'a.b', '-a', 'a-', '1', '80', '1a', '*', '.', '..', '../a', '/', '/a', 'a/b',
  'a/b/c', 'a:b', 'a=b', 'é', '50%', 'example.com/a', '10.0.0.1', '127.0.0.1', '::1', '10.0.0.0/8', 'None',
  'a\nb', 'default', 'kube-system', 'system', 'kubernetes.io/a', 'a.k8s.io', '*.example.com', 'example.com.', 'true',
  '010.0.0.1', '10.0.0.1/8', '0.0.0.0/0', '2001:DB8::/64', '::ffff:10.0.0.1', 'https://example.com', '1.2.3', '{}',
];

// prettier-ignore
export const integers = [
  -1, 0, 1, 2, 3, 10, 100, 101, 256, 512, 599, 1000, 3601, 10_001, 30080, 65535, 65536, 100001, 2 ** 31 - 1, 2 ** 31,
  2 ** 32 + 1, -(2 ** 31),
];

export const quantities = [0, 1, -1, 0.5, '1m', '100m', '3', '1k', '3Mi', '1Gi', '1Ti', '1e3', '-1Gi', '1GB', ''];

export const times = ['2025-01-01T00:00:00Z', '2025-01-01T00:00:00.000000Z', '0001-01-01T00:00:00Z', '2025-01-01'];

/** Of a text. */
export const lengths = [16, 33, 53, 63, 64, 65, 129, 193, 253, 254, 257, 1025, 10_241];

/** Of the entries in a list or a map. With many more, a server can time out as it lists their errors. */
export const counts = [3, 5, 8, 9, 17, 21, 32, 33, 65, 101, 129];

export const anyValues = [null, true, 7, 1.5, 'text', [], {}];
