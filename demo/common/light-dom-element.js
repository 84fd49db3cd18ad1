import { LitElement } from 'lit';

/** Renders without a shadow root, so that the site's style sheet applies. */
export class LightDomElement extends LitElement {
  createRenderRoot() {
    return this;
  }
}
