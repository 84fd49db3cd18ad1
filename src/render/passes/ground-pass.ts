import fragment from '../../../shaders/passes/ground.frag.glsl';
import { srgbToLinear } from '../../model/color.ts';
import { getLightingDefines, getLightingUniforms } from '../drawing/lighting.ts';
import { createRayShader, drawCameraRays } from '../drawing/rays.ts';
import type { Frame } from '../frame.ts';
import { CONTACT_SHADOW_EXTENT, hasContactShadow } from './contact-shadow-pass.ts';
import type { PassCommand, RenderPass } from './pass.ts';

const SHADER = createRayShader('ground', fragment);

/** Ray-casts the ground plane. */
export class GroundPass implements RenderPass {
  readonly inputs = ['sceneTarget', 'shadowMap', 'contactShadowMap'] as const;
  readonly outputs = ['sceneTarget'] as const;

  prepare(frame: Frame): PassCommand<GroundPass> | undefined {
    const { context, scene } = frame;
    const { settings, view, transform, studioRadiance } = scene;
    const { groundColor } = settings;
    const isPbr = settings.shading === 'pbr';
    if (!groundColor || !(groundColor[3] || frame.shadowViews || hasContactShadow(frame)))
      return undefined;
    const defines = { ...getLightingDefines(frame), CONTACT_SHADOW: hasContactShadow(frame) };
    const program = context.getProgram(SHADER, defines);
    if (!view.isOrthographic && view.eye[1] <= transform.groundHeight) return undefined;

    return ({ sceneTarget, shadowMap, contactShadowMap }, tile) => {
      sceneTarget.bind();
      // A transparent ground must not occlude later passes.
      context.gl.depthMask(groundColor[3] > 0);
      drawCameraRays(frame, tile, program, {
        ...getLightingUniforms(frame, tile, shadowMap),
        uGroundHeight: transform.groundHeight,
        uGroundColor: [...srgbToLinear(groundColor), groundColor[3]],
        uShininess: 1,
        // The studio's lights approximate area lights, whose shadow is softer and shorter.
        uShadowSoftness: (studioRadiance ? (isPbr ? 0.12 : 0.06) : 0.016) * settings.shadowSoftness,
        uShadowIntensity: settings.shadowIntensity,
        uShadowExtent: studioRadiance ? 1.6 : 4.1,
        uContactShadowMap: contactShadowMap,
        uContactShadowExtent: CONTACT_SHADOW_EXTENT,
        uContactShadowExponent: isPbr ? 2.2 : 1,
        uTileRect: tile.ndcRect,
      });
      context.gl.depthMask(true);
      return { sceneTarget };
    };
  }
}
