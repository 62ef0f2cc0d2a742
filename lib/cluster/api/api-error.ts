import { isRecord } from '../../kubernetes/json';

export interface StatusCause {
  readonly reason?: string;
  readonly message?: string;
  readonly field?: string;
}

/** A request that failed. Without a `code`, the server did not answer. */
export class ApiError extends Error {
  constructor(
    message: string,
    /** Whether the same request may succeed later. */
    readonly isPassing: boolean,
    readonly code?: number,
    readonly causes: readonly StatusCause[] = [],
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: number[]): error is ApiError & { readonly code: number } {
  return error instanceof ApiError && codes.includes(error.code ?? 0);
}

/** For `catch`: turns the answers with these codes into undefined. */
export function ignoring(...codes: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasCode(error, ...codes)) throw error;
    return undefined;
  };
}

function parseStatus(body: string): { message?: string; details?: { causes?: StatusCause[] } } {
  try {
    const status: unknown = JSON.parse(body);
    return isRecord(status) ? status : {};
  } catch {
    return {};
  }
}

// Refusals that last only until a controller has caught up.
const notYet = /serviceaccount "default" not found|because it is being terminated|status unknown for quota/;
// Server-side apply reports an object that does not fit its schema as an internal error.
const badObject = /failed to create typed|failed to convert|failed to create manager/;

export function errorOfAnswer(code: number, body: string): ApiError {
  const { message = `the server answered ${code}`, details } = parseStatus(body);
  const isPassing =
    code === 408 || code === 429 || (code >= 500 && !badObject.test(message)) || (code === 403 && notYet.test(message));
  return new ApiError(
    code === 401 ? "the server does not accept the kubeconfig's credentials" : message,
    isPassing,
    code,
    details?.causes,
  );
}

export function errorOfNetwork(server: string, error: NodeJS.ErrnoException): ApiError {
  const isDistrust = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_OSSL/.test(error.code ?? '');
  return new ApiError(`cannot reach ${server}: ${error.message || error.code}`, !isDistrust);
}
