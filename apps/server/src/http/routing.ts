// What the route files share.
import { Readable } from 'node:stream';
import { api } from '@coldseal/client';
import { ColdsealError } from '@coldseal/format';
import type { TypeBoxTypeProvider } from '@fastify/type-provider-typebox';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  FastifyReply,
  FastifyRequest,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import parseRange from 'range-parser';
import { type TSchema, Type } from 'typebox';
import { lengthOf, readSlices, type Slice } from '../fleet/export.js';
import type { Storage } from '../storage/storage.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The body is bytes, which no JSON schema can check. This only tells the OpenAPI document. */
    binaryBody?: boolean;
  }
}

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

export const BYTES = 'application/octet-stream';

const Whole = Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER });
export const NameParams = Type.Object({ name: Type.String({ pattern: api.DEVICE_NAME_PATTERN }) });
export const EpochParams = Type.Object({ ...NameParams.properties, epoch: Whole });
export const AuditParams = Type.Object({ ...NameParams.properties, id: Whole });
export const IdParams = Type.Object({ id: Whole });

export const BINARY_CONTENT = { content: { [BYTES]: { schema: { type: 'string', format: 'binary' } } } };

export function answers<Schema extends TSchema>(
  schema: Schema,
): { 200: Schema; default: typeof api.Problem } {
  return { 200: schema, default: api.Problem };
}

export const DOWNLOAD_ANSWERS = {
  200: { description: 'The bytes.', ...BINARY_CONTENT },
  default: api.Problem,
};
export const RANGED_ANSWERS = {
  ...DOWNLOAD_ANSWERS,
  206: { description: 'The range asked for.', ...BINARY_CONTENT },
};

/** A hook for routes whose JSON body is optional. */
export async function defaultToEmptyBody(request: { body: unknown }): Promise<void> {
  request.body ??= {};
}

export function bytesOf({ body }: { body: unknown }): Uint8Array {
  if (!Buffer.isBuffer(body))
    throw new ColdsealError('usage', `Send the bytes as the body, with the content type ${BYTES}.`);
  return new Uint8Array(body.buffer, body.byteOffset, body.length);
}

/** As an attachment, so that no browser renders a log. Names here are made of safe characters. */
export function sendBytes(
  reply: FastifyReply,
  fileName: string,
  chunks: AsyncIterable<Uint8Array>,
): FastifyReply {
  const stream = Readable.from(chunks, { objectMode: false });
  return reply.type(BYTES).header('content-disposition', `attachment; filename="${fileName}"`).send(stream);
}

/** Honours a single byte range (RFC 9110, section 14). Several ranges get the whole. */
export function sendSlices(
  request: FastifyRequest,
  reply: FastifyReply,
  storage: Storage,
  fileName: string,
  slices: Slice[],
): FastifyReply {
  const size = lengthOf(slices);
  // No validator is ever given out, so an If-Range cannot match.
  const ranges =
    request.headers.range && !request.headers['if-range']
      ? parseRange(size, request.headers.range)
      : undefined;
  if (ranges === -1) {
    const message = `The range lies outside the ${size} bytes that there are.`;
    return reply.code(416).header('content-range', `bytes */${size}`).send({ code: 'usage', message });
  }
  const range =
    Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
  const [from, to] = range ? [range.start, range.end + 1] : [0, size];
  if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${size}`);
  reply.header('accept-ranges', 'bytes').header('content-length', to - from);
  return sendBytes(reply, fileName, readSlices(storage, slices, from, to));
}
