import { ColdsealError, type ErrorCode, messageOf } from '@coldseal/format';
import type { Static, TSchema } from 'typebox';
import { Check } from 'typebox/value';
import { Problem } from './schemas.js';

export interface Connection {
  /** The service's address. Empty in a page that the service itself served. */
  url: string;
  /** Left out in the dashboard, which has a session cookie. */
  token?: string;
}

export interface Request {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  query?: Record<string, string | number | undefined>;
  body?: Uint8Array | object;
  headers?: Record<string, string>;
}

/** A page on another origin cannot send this header, so it marks a cookie's request as ours. */
export const REQUEST_HEADER = 'x-coldseal-request';

export function queryString(query: Request['query'] = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

function bodyOf({ body }: Request): { body?: BodyInit; headers: Record<string, string> } {
  if (body === undefined) return { headers: {} };
  if (body instanceof Uint8Array) {
    return { body: body as Uint8Array<ArrayBuffer>, headers: { 'content-type': 'application/octet-stream' } };
  }
  return { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
}

function jsonOf(response: Response): Promise<unknown> {
  return response.json().catch(() => undefined);
}

export async function send({ url, token }: Connection, request: Request): Promise<Response> {
  const { body, headers } = bodyOf(request);
  let response: Response;
  try {
    response = await fetch(url.replace(/\/+$/, '') + request.path + queryString(request.query), {
      method: request.method,
      body,
      // Following a redirect could hand logs to another host.
      redirect: 'error',
      headers: {
        ...headers,
        ...request.headers,
        ...(token ? { authorization: `Bearer ${token}` } : { [REQUEST_HEADER]: '1' }),
      },
    });
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error) || 'no connection';
    throw new ColdsealError('service', `The service${url && ` at ${url}`} did not answer (${cause}).`);
  }
  if (response.ok) return response;
  const problem = await jsonOf(response);
  if (Check(Problem, problem)) throw new ColdsealError(problem.code as ErrorCode, problem.message);
  throw new ColdsealError('service', `The server answered ${response.status}. Is it a Coldseal service?`);
}

export async function call<Schema extends TSchema>(
  connection: Connection,
  schema: Schema,
  request: Request,
): Promise<Static<Schema>> {
  const answer = await jsonOf(await send(connection, request));
  if (Check(schema, answer)) return answer;
  throw new ColdsealError('service', 'The answer was not understood. Is this a Coldseal service?');
}
