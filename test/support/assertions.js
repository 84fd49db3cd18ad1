import { expect } from 'chai';

export function expectNear(actual, expected, tolerance = 2) {
  const isNear = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  expect(
    isNear,
    `expected [${actual.join()}] to be within ${tolerance} of [${expected.join()}]`,
  ).to.equal(true);
}

/** Resolves to the rejection reason of `promise`, and fails the test if it fulfills. */
export const expectRejection = (promise) =>
  promise.then(
    () => expect.fail('expected the promise to reject'),
    (error) => error,
  );

/** Asserts that `model` has exactly one warning, with `code` and a message that matches `pattern`. */
export function expectOneWarning({ warnings }, code, pattern = /./) {
  expect(
    warnings.map((warning) => warning.code),
    JSON.stringify(warnings),
  ).to.eql([code]);
  expect(warnings[0].message).to.match(pattern);
}
