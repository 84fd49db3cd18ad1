/** Reports whether the `poster` attribute loads, which the element does not. */
export class PosterCheck {
  warning;
  #host;
  #url;

  constructor(host) {
    this.#host = host;
    host.addController(this);
  }

  hostUpdate() {
    const url = this.#host.state.attributes.poster;
    if (url === this.#url) return;
    this.#url = url;
    this.warning = undefined;
    if (!url) return;
    Object.assign(new Image(), { src: url }).addEventListener('error', () => {
      if (url !== this.#url) return;
      this.warning = 'No image was found at this address. The snippet needs it on your site.';
      this.#host.requestUpdate();
    });
  }
}
