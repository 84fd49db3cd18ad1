import type { Frame } from '../frame.ts';
import type { Disposable } from '../gl/types.ts';
import type { Tile } from '../tiles.ts';
import { ClearPass } from './clear-pass.ts';
import { ContactShadowPass } from './contact-shadow-pass.ts';
import { EdgePass } from './edge-pass.ts';
import { GroundPass } from './ground-pass.ts';
import { MarkerPass } from './marker-pass.ts';
import { OpaquePass } from './opaque-pass.ts';
import type { PassResources, RenderPass } from './pass.ts';
import { ResolvePass } from './resolve-pass.ts';
import { ShadowPass } from './shadow-pass.ts';
import { TransparentPass } from './transparent-pass.ts';

/** Runs the passes in order, and routes each one's outputs to the inputs of later ones. */
export class Pipeline implements Disposable {
  readonly #passes: readonly RenderPass[] = [
    new ShadowPass(),
    new ContactShadowPass(),
    new ClearPass(),
    new OpaquePass(),
    new EdgePass(),
    new GroundPass(),
    new MarkerPass(),
    new TransparentPass(),
    // Passes that draw into the scene go above.
    new ResolvePass(),
  ];

  constructor() {
    this.#passes.forEach(({ inputs }, index) => {
      const available = this.#passes.slice(0, index).flatMap(({ outputs }) => outputs);
      const missing = inputs.find((name) => !available.includes(name));
      if (missing) throw new Error(`No pass before index ${index} outputs "${missing}".`);
    });
  }

  /** Starts compiling the frame's programs. Returns a function that renders a tile to the canvas. */
  prepare(frame: Frame): (tile: Tile) => void {
    const commands = this.#passes.map((pass) => pass.prepare(frame));
    return (tile) => {
      const resources = {} as PassResources;
      for (const command of commands) Object.assign(resources, command?.(resources, tile));
    };
  }

  dispose(): void {
    for (const pass of this.#passes) pass.dispose?.();
  }
}
