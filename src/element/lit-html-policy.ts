// Evaluate this module before Lit. On import, lit-html creates a Trusted Types policy named
// "lit-html", which throws under the documented `trusted-types lit-model`, and also where the page's
// own copy of Lit has taken that name. This redirects that call to the `lit-model` policy.
import { getTrustedTypePolicy, policyFactory } from '../runtime/trusted-types.ts';

if (policyFactory && !Object.hasOwn(policyFactory, 'createPolicy')) {
  const factory = policyFactory;
  const createPolicy = factory.createPolicy.bind(factory);
  const restoreFactory = (): void => void Reflect.deleteProperty(factory, 'createPolicy');
  const interceptCall: typeof createPolicy = (name, rules) => {
    if (name !== 'lit-html') return createPolicy(name, rules);
    restoreFactory();
    return { createHTML: (html) => getTrustedTypePolicy().createHTML(html) };
  };
  Reflect.set(factory, 'createPolicy', interceptCall);
  // There is no such call if the application has already evaluated a shared lit-html.
  queueMicrotask(restoreFactory);
}
