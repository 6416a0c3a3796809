import { api } from '@coldseal/client';
import { ColdsealError, type ErrorCode, MIB } from '@coldseal/format';
import type { FastifyError, FastifyInstance, FastifyRequest } from 'fastify';

const STATUS: Record<ErrorCode, number> = {
  usage: 400,
  'wrong-format': 400,
  'newer-format': 400,
  malformed: 400,
  'other-key': 400,
  unauthorized: 401,
  forbidden: 403,
  'not-found': 404,
  'nothing-to-check': 404,
  conflict: 409,
  refused: 409,
  'key-behind': 409,
  'key-locked': 409,
  'too-large': 413,
  unreadable: 503,
  service: 503,
};

function clientFault(error: FastifyError, request: FastifyRequest): Pick<ColdsealError, 'code' | 'message'> {
  if (error.statusCode === 413) {
    return {
      code: 'too-large',
      message: `The body is larger than ${request.routeOptions.bodyLimit / MIB} MiB.`,
    };
  }
  const badName = error.validationContext === 'params' && error.validation?.[0]?.instancePath === '/name';
  return {
    code: 'usage',
    message: badName ? api.DEVICE_NAME_RULE : `The request is not valid: ${error.message}`,
  };
}

/** Every error is answered as a code and a message. */
export function answerErrors(app: FastifyInstance, onError: (error: unknown) => void): void {
  app.setErrorHandler((error: FastifyError | ColdsealError, request, reply) => {
    reply.type('application/json').removeHeader('content-disposition');
    if (error instanceof ColdsealError)
      return reply.code(STATUS[error.code]).send({ code: error.code, message: error.message });
    if (error.statusCode && error.statusCode < 500)
      return reply.code(error.statusCode).send(clientFault(error, request));
    onError(error);
    return reply.code(500).send({ code: 'service', message: 'The service failed. Its log has the cause.' });
  });
  app.setNotFoundHandler((_, reply) =>
    reply.code(404).send({ code: 'not-found', message: 'There is nothing at this address.' }),
  );
}
