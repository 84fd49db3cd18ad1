import fragment from '../../../shaders/passes/marker.frag.glsl';
import { srgbToLinear } from '../../model/color.ts';
import { MARKER_RADIUS } from '../../scene/lights.ts';
import { createRayShader, drawCameraRays } from '../drawing/rays.ts';
import type { Frame } from '../frame.ts';
import type { PassCommand, RenderPass } from './pass.ts';

const SHADER = createRayShader('marker', fragment);

/** Ray-casts a sphere at each point light. */
export class MarkerPass implements RenderPass {
  readonly inputs = ['sceneTarget'] as const;
  readonly outputs = ['sceneTarget'] as const;

  prepare(frame: Frame): PassCommand<MarkerPass> | undefined {
    const { settings, lights } = frame.scene;
    if (!settings.hasLightMarkers) return undefined;
    const program = frame.context.getProgram(SHADER);
    return ({ sceneTarget }, tile) => {
      sceneTarget.bind();
      for (const { position, color } of lights.filter((light) => light.isPoint)) {
        drawCameraRays(frame, tile, program, {
          uViewProjection: tile.viewProjection,
          uSphere: [...position, MARKER_RADIUS],
          uMarkerColor: srgbToLinear(color),
        });
      }
      return { sceneTarget };
    };
  }
}
