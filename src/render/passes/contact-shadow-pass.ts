import fragment from '../../../shaders/passes/contact-shadow.frag.glsl';
import { computeShadowViews } from '../../scene/shadow-views.ts';
import { ORIGIN } from '../../scene/vector.ts';
import { DepthMap, prepareShadowCasters } from '../drawing/depth-map.ts';
import { createRayShader, drawRays } from '../drawing/rays.ts';
import type { Frame } from '../frame.ts';
import { TextureTarget } from '../gl/render-target.ts';
import { GpuTexture } from '../gl/texture.ts';
import type { PassCommand, RenderPass } from './pass.ts';

/** Half the width of the ground area that the map covers, in scene space. */
export const CONTACT_SHADOW_EXTENT = 1.5;
const MAP_SIZE = 128;
const DEPTH_MAP_SIZE = 512;
const SHADER = createRayShader('contact-shadow', fragment);

export const hasContactShadow = ({ scene: { settings, studioRadiance } }: Frame): boolean =>
  !!settings.groundColor &&
  (settings.shading === 'pbr' || (settings.hasShadow && !!studioRadiance));

/** Renders the ambient occlusion of the ground. */
export class ContactShadowPass implements RenderPass {
  readonly inputs = [] as const;
  readonly outputs = ['contactShadowMap'] as const;
  #depthMap?: DepthMap;
  #texture?: GpuTexture;
  #cachedSpread?: number;

  prepare(frame: Frame): PassCommand<ContactShadowPass> | undefined {
    if (!hasContactShadow(frame)) return undefined;
    const { context, scene } = frame;
    const { gl } = context;
    const program = context.getProgram(SHADER);
    prepareShadowCasters(frame);
    const fromBelow = { position: [0, -1, 0], isPoint: false };
    const views = computeShadowViews(fromBelow, scene.boundingRadius + 0.5);
    const getGroundRay = (x: number, z: number) => ({
      origin: [x * CONTACT_SHADOW_EXTENT, scene.transform.groundHeight, z * CONTACT_SHADOW_EXTENT],
      direction: ORIGIN,
    });

    return () => {
      this.#depthMap ??= new DepthMap(gl, DEPTH_MAP_SIZE);
      this.#texture ??= new GpuTexture(gl, gl.R8, [MAP_SIZE, MAP_SIZE]);
      const uSpread = 0.1 + 1.8 * scene.settings.shadowSoftness;
      if (this.#depthMap.update(frame, views.matrices) || uSpread !== this.#cachedSpread) {
        this.#cachedSpread = uSpread;
        const target = new TextureTarget(gl, this.#texture);
        target.clear();
        const uniforms = {
          uShadowMap: this.#depthMap.texture,
          uShadowViews: views.matrices[0],
          uSpread,
        };
        drawRays(gl, program, getGroundRay, uniforms);
        target.dispose();
      }
      return { contactShadowMap: this.#texture };
    };
  }

  dispose(): void {
    this.#depthMap?.dispose();
    this.#texture?.dispose();
  }
}
