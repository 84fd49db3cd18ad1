export interface TrustedTypePolicy {
  createHTML(html: string): string;
  createScriptURL(url: string): string;
}

export interface TrustedTypePolicyFactory {
  createPolicy(name: string, rules: Partial<TrustedTypePolicy>): Partial<TrustedTypePolicy>;
}

/** Only this package's template literals and worker URLs pass through it. */
const IDENTITY_POLICY: TrustedTypePolicy = {
  createHTML: (html) => html,
  createScriptURL: (url) => url,
};

export const policyFactory = (globalThis as { trustedTypes?: TrustedTypePolicyFactory })
  .trustedTypes;

function createPolicy(): TrustedTypePolicy {
  try {
    return policyFactory!.createPolicy('lit-model', IDENTITY_POLICY) as TrustedTypePolicy;
  } catch {
    // Plain strings work unless the page enforces Trusted Types.
    return IDENTITY_POLICY;
  }
}

/**
 * Returns the `lit-model` policy. A name can be created only once, so creation is deferred: a
 * second copy of the script on the page never calls this.
 */
export const getTrustedTypePolicy = ((): (() => TrustedTypePolicy) => {
  let policy: TrustedTypePolicy | undefined;
  return () => (policy ??= createPolicy());
})();
