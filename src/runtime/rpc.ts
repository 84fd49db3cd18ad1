// Typed calls between threads. Each call has its own MessageChannel for the reply.
import { getErrorMessage, isModelError, ModelError, type ErrorCode } from '../model/errors.ts';

export type Endpoint = Pick<MessagePort, 'postMessage'>;

type Methods<Api> = { [Name in keyof Api]: (...args: never[]) => unknown };

/** A method returns this to transfer the objects in `transfer`, rather than clone them. */
export class TransferResult<Value> {
  readonly value: Value;
  readonly transfer: Transferable[];

  constructor(value: Value, transfer: Transferable[]) {
    this.value = value;
    this.transfer = transfer;
  }
}

type Unwrap<Result> = Result extends TransferResult<infer Value> ? Value : Result;

export type RemoteCall<Api extends Methods<Api>> = <Name extends keyof Api>(
  method: Name,
  args: Parameters<Api[Name]>,
  transfer?: Transferable[],
) => Promise<Unwrap<Awaited<ReturnType<Api[Name]>>>>;

interface Request<Api> {
  method: keyof Api;
  args: never[];
  replyPort: MessagePort;
}

/** Cloning an `Error` would drop its `code`. */
type Reply = { value: unknown } | { code?: ErrorCode; message: string };

/** Answers the calls that arrive on `port` with the methods of `api`. */
export function exposeApi<Api extends Methods<Api>>(port: EventTarget, api: Api): void {
  const handleRequest = async ({ method, args, replyPort }: Request<Api>): Promise<void> => {
    try {
      const result = await api[method](...args);
      const { value, transfer } =
        result instanceof TransferResult
          ? (result as TransferResult<unknown>)
          : new TransferResult(result, []);
      replyPort.postMessage({ value } satisfies Reply, transfer);
    } catch (error) {
      const code = isModelError(error) ? error.code : undefined;
      replyPort.postMessage({ code, message: getErrorMessage(error) } satisfies Reply);
    }
  };
  port.addEventListener('message', (event) => {
    void handleRequest((event as MessageEvent<Request<Api>>).data);
  });
  if (port instanceof MessagePort) port.start();
}

/** Returns a function that calls the API behind `endpoint`. Calls reject when `signal` aborts. */
export function createRemoteCall<Api extends Methods<Api>>(
  endpoint: Endpoint | Promise<Endpoint>,
  signal?: AbortSignal,
): RemoteCall<Api> {
  return async (method, args, transfer = []) => {
    const target = await endpoint;
    signal?.throwIfAborted();
    const { port1, port2: replyPort } = new MessageChannel();
    target.postMessage({ method, args, replyPort }, [replyPort, ...transfer]);
    const { promise, resolve, reject } = Promise.withResolvers<Reply>();
    const onAbort = (): void => reject(signal!.reason);
    signal?.addEventListener('abort', onAbort);
    port1.addEventListener('message', (event) => resolve(event.data as Reply));
    port1.start();
    const reply = await promise.finally(() => {
      signal?.removeEventListener('abort', onAbort);
      port1.close();
    });
    if ('value' in reply) return reply.value as never;
    throw reply.code ? new ModelError(reply.code, reply.message) : new Error(reply.message);
  };
}
