import type { Draw } from '../../scene/draw-list.ts';
import type { Matrix } from '../../scene/matrix.ts';
import { selectShadowCasters } from '../../scene/shadow-casters.ts';
import type { Frame } from '../frame.ts';
import { TextureTarget } from '../gl/render-target.ts';
import { GpuTexture } from '../gl/texture.ts';
import type { Disposable, GL } from '../gl/types.ts';
import { drawCaps, prepareCaps } from './layers.ts';
import type { DepthStage } from './material.ts';
import { drawMesh, prepareMeshDraws } from './mesh.ts';

const getShadowCasters = ({ scene, draws }: Frame): Draw[] =>
  selectShadowCasters(scene.model, draws, scene.settings.shading === 'pbr');

/** Starts compiling the programs that `DepthMap.update` uses. */
export function prepareShadowCasters(frame: Frame, stage: DepthStage = 'shadow'): void {
  prepareMeshDraws(frame, getShadowCasters(frame), stage);
  prepareCaps(frame, stage);
}

/** A depth texture of the shadow casters. It is redrawn only when they or the views change. */
export class DepthMap implements Disposable {
  readonly texture: GpuTexture;
  readonly #target: TextureTarget;
  readonly #stage: DepthStage;
  #cachedCasters?: readonly Draw[];
  #cachedMatrices?: string;

  constructor(gl: GL, size: number, stage: DepthStage = 'shadow') {
    this.texture = new GpuTexture(gl, gl.DEPTH_COMPONENT24, [size, size]);
    this.#target = new TextureTarget(gl, this.texture);
    this.#stage = stage;
    if (stage === 'occluder') this.texture.disableFiltering();
  }

  /** Draws one view per matrix, in a square atlas. Returns whether the texture was redrawn. */
  update(frame: Frame, matrices: readonly Matrix[]): boolean {
    const { transform, section, caps } = frame.scene;
    const casters = getShadowCasters(frame);
    const matricesKey = [transform.matrix, matrices, section?.plane, !caps].join();
    if (casters === this.#cachedCasters && matricesKey === this.#cachedMatrices) return false;
    this.#cachedCasters = casters;
    this.#cachedMatrices = matricesKey;
    for (const index of matrices.keys()) this.drawView(frame, matrices, index);
    return true;
  }

  /** Draws one view of the atlas. The first clears all of them. */
  drawView(frame: Frame, matrices: readonly Matrix[], index: number): void {
    const columnCount = Math.ceil(Math.sqrt(matrices.length));
    const viewSize = this.texture.size[0] / columnCount;
    const [column, row] = [index % columnCount, Math.floor(index / columnCount)];
    const uniforms = { uViewProjection: matrices[index] };
    if (index) this.#target.bind();
    else this.#target.clear();
    frame.context.gl.viewport(column * viewSize, row * viewSize, viewSize, viewSize);
    drawMesh(frame, getShadowCasters(frame), this.#stage, uniforms);
    drawCaps(frame, this.#stage, uniforms);
  }

  dispose(): void {
    this.#target.dispose();
    this.texture.dispose();
  }
}
