import type { ReactiveController } from 'lit';
import { getMeshVariant, peekMeshVariant } from '../../geometry/mesh-variants.ts';
import type { Scene } from '../../scene/scene.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import { getOwnerWindow } from '../owner-window.ts';

interface PrintClient {
  /** Returns undefined if the canvas is already current. */
  getPrintScene(): Scene | undefined;
  renderSynchronously(scene: Scene): void;
  handleAfterPrint(): void;
}

const getVariantKey = ({ mesh, settings }: Scene) =>
  [mesh, settings.normalMode, settings.hasWireframe] as const;

/** Fills the canvas of an off-screen element for printing. */
export class PrintController implements ReactiveController {
  readonly #host: ModelAttributes;
  readonly #client: PrintClient;
  #connection?: AbortController;

  constructor(host: ModelAttributes, client: PrintClient) {
    this.#host = host;
    this.#client = client;
    host.addController(this);
  }

  hostConnected(): void {
    const view = getOwnerWindow(this.#host);
    const { signal } = (this.#connection = new AbortController());
    view.addEventListener('beforeprint', () => this.#render(), { signal });
    view.addEventListener('afterprint', () => this.#client.handleAfterPrint(), { signal });
  }

  hostDisconnected(): void {
    this.#connection?.abort();
  }

  /** Does the asynchronous work of a frame, which printing cannot wait for. */
  async prepare(scene: Scene): Promise<void> {
    await getMeshVariant(...getVariantKey(scene));
  }

  /** The browser lays out the pages as soon as `beforeprint` returns. */
  #render(): void {
    const scene = this.#client.getPrintScene();
    if (!scene) return;
    const mesh = peekMeshVariant(...getVariantKey(scene));
    const settings = mesh ? scene.settings : { ...scene.settings, hasWireframe: false };
    this.#client.renderSynchronously({ ...scene, mesh: mesh ?? scene.mesh, settings });
  }
}
