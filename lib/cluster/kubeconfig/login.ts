import { readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { ExecPlugin } from './exec-plugin';
import type { ClusterEntry, UserEntry } from './model';

export type Headers = Record<string, string | string[]>;

/** What says who is calling. */
export type Credentials = Pick<RequestOptions, 'cert' | 'key'> & { readonly headers: Headers };

export function impersonationHeaders(user: UserEntry): Headers {
  const extras = Object.entries(user['as-user-extra'] ?? {});
  const headers = {
    'Impersonate-User': user.as,
    'Impersonate-Uid': user['as-uid'],
    'Impersonate-Group': user['as-groups'],
    ...Object.fromEntries(extras.map(([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, values])),
  };
  const given = Object.entries(headers).filter(([, value]) => value?.length);
  // Going on as the real user would give more rights than were meant.
  if (given.length > 0 && !user.as)
    throw new Error("the kubeconfig's user has as-groups, as-uid or as-user-extra, but no as");
  return Object.fromEntries(given) as Headers;
}

function contentOf(user: UserEntry, field: 'client-certificate' | 'client-key'): Buffer | undefined {
  const [file, data] = [user[field], user[`${field}-data`]];
  return data ? Buffer.from(data, 'base64') : file ? readFileSync(file) : undefined;
}

/** One user's way to log in. Files are read anew each time, since tokens and certificates are rotated in place. */
export class Login {
  readonly #plugin?: ExecPlugin;
  #token?: string;

  constructor(
    private readonly user: UserEntry,
    cluster: ClusterEntry,
  ) {
    this.#plugin = user.exec && new ExecPlugin(user.exec, cluster);
    this.#token = user.token;
  }

  async credentials(): Promise<Credentials> {
    const { username, password = '' } = this.user;
    const [cert, key, token] = [
      contentOf(this.user, 'client-certificate'),
      contentOf(this.user, 'client-key'),
      this.#readToken(),
    ];
    const basic = username && `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
    if (cert && !key) throw new Error("the kubeconfig's user has a client certificate, but no client-key");
    const answer = token || basic || cert ? undefined : await this.#plugin?.credential();
    const bearer = token || answer?.token;
    // The client would refuse the header too, and quote it.
    if (bearer && /[^\t -~\x80-\xff]/.test(bearer))
      throw new Error('the token has a line break or another character that HTTP cannot send; remove that');
    const authorization = bearer ? `Bearer ${bearer}` : basic;
    return {
      cert: cert ?? answer?.clientCertificateData,
      key: cert ? key : answer?.clientKeyData,
      headers: authorization ? { Authorization: authorization } : {},
    };
  }

  /** After the server has refused the credentials. */
  forget(): void {
    this.#plugin?.forget();
  }

  /** The file comes before `token`, and its last content serves while it cannot be read. */
  #readToken(): string | undefined {
    try {
      if (this.user.tokenFile) this.#token = readFileSync(this.user.tokenFile, 'utf8').trim() || this.#token;
    } catch (error) {
      if (!this.#token) throw error;
    }
    return this.#token;
  }
}
