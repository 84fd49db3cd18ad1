interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Returns the value for `key`, inserting the result of `create` on a miss. */
export function getOrCreate<Key, Value>(
  cache: Cache<Key, Value>,
  key: Key,
  create: () => Value,
): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = create()));
  return value;
}

const objectIds = new WeakMap<object, number>();
let nextObjectId = 1;

/** Returns a number that stands for the identity of `object` in a string key. */
export const getObjectId = (object: object): number =>
  getOrCreate(objectIds, object, () => nextObjectId++);

interface CacheNode<Value> {
  value?: Value;
  objectChildren?: WeakMap<object, CacheNode<Value>>;
  primitiveChildren?: Map<unknown, CacheNode<Value>>;
}

/**
 * Memoizes a pure function of immutable arguments. Objects are compared by identity, and a result
 * is collected with any object that it was computed from.
 */
export function memoize<Args extends [object, ...unknown[]], Value>(
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  const root: CacheNode<Value> = {};
  return (...args) => {
    let node = root;
    for (const arg of args) {
      const children: Cache<never, CacheNode<Value>> = typeof arg === 'object' && arg
        ? (node.objectChildren ??= new WeakMap())
        : (node.primitiveChildren ??= new Map());
      node = getOrCreate(children, arg as never, () => ({}));
    }
    return (node.value ??= compute(...args));
  };
}

/** Memoizes only the last call, for a function whose arguments change continuously. */
export function memoizeLast<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  let last: { args: Args; value: Value } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, i) => arg === args[i])) last = { args, value: compute(...args) };
    return last.value;
  };
}
