import { getBvh, type Bvh } from '../geometry/bvh.ts';
import { gatherVertices } from '../geometry/gather-vertices.ts';
import type { Solids, TopologyInput } from '../geometry/topology.ts';
import { getErrorMessage } from '../model/errors.ts';
import { LINES, TRIANGLES, type Mesh } from '../model/mesh.ts';
import type { Model } from '../model/model.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { getDrawList, type Draw, type PartStyles } from '../scene/draw-list.ts';
import { explodeStyles, explodeTransform } from '../scene/explode.ts';
import { prepareGroupBoxes } from '../scene/group-bounds.ts';
import type { SceneTransform } from '../scene/scene-transform.ts';
import type { Scene } from '../scene/scene.ts';
import { buildCaps, type Caps } from '../scene/section-caps.ts';
import { computeSection, parseSection, type Section } from '../scene/section.ts';
import { memoizeLast } from '../util/cache.ts';
import { RADIANS_PER_DEGREE } from '../util/parse-values.ts';
import { advanceJob, copyTimeSliced, finishJob, runTimeSliced } from '../util/time-slicing.ts';

/** The attributes that this feature reads. */
export interface InspectionAttributes {
  readonly section: string | null;
  readonly edges: number | null;
  readonly explode: number;
}

/** The caps of one section. `task` is present if they took more than one task to build. */
interface CapsRequest {
  caps?: Caps;
  task?: Promise<void>;
}

/** A frame waits this long for its caps. If they take longer, a later frame has them. */
const CAPS_TIMEOUT_MS = 16;

/** Analyzes one mesh on demand, for `section`, `edges` and `explode`. Each applies once it is ready. */
export class InspectionController {
  readonly #runtime: Runtime;
  readonly #model: Model;
  readonly #attributes: InspectionAttributes;
  readonly #signal: AbortSignal;
  readonly #onChange: () => void;
  #solidsTask?: Promise<void>;
  #solids?: [Bvh, Solids];
  #boxesTask?: Promise<void>;
  #hasBoxes = false;
  #edgesTask?: Promise<void>;
  #edges?: { angle: number; mesh?: Mesh };
  #capsRequest?: CapsRequest;

  readonly #explodeStyles = memoizeLast(explodeStyles);
  readonly #explodeTransform = memoizeLast(explodeTransform);
  readonly #computeSection = memoizeLast((text: string, mesh: Mesh, transform: SceneTransform) =>
    computeSection(parseSection(text)!, mesh, transform),
  );
  readonly #requestCaps = memoizeLast(
    (model: Model, draws: readonly Draw[], transform: SceneTransform, { plane }: Section) => {
      const job = buildCaps(model, ...this.#solids!, draws, transform, plane);
      const request: CapsRequest = (this.#capsRequest = {});
      const step = advanceJob(job, CAPS_TIMEOUT_MS);
      const isCancelled = (): boolean => request !== this.#capsRequest || this.#signal.aborted;
      if (step.done) request.caps = step.value;
      else
        request.task = this.#runTask(async () => {
          request.caps = await finishJob(job, isCancelled);
        });
      return request;
    },
  );

  /** @param signal Aborts when the mesh is no longer used. */
  constructor(
    runtime: Runtime,
    model: Model,
    attributes: InspectionAttributes,
    signal: AbortSignal,
    onChange: () => void,
  ) {
    this.#runtime = runtime;
    this.#model = model;
    this.#attributes = attributes;
    this.#signal = signal;
    this.#onChange = onChange;
  }

  /** Starts the analyses that the attributes need, and resolves when they have ended. */
  async prepare(): Promise<void> {
    const { section, edges, explode } = this.#attributes;
    await Promise.all([
      section && (this.#solidsTask ??= this.#runTask(() => this.#findSolids())),
      explode &&
        (this.#boxesTask ??= this.#runTask(async () => {
          await prepareGroupBoxes(this.#model);
          this.#hasBoxes = true;
        })),
      edges !== null &&
        (this.#edgesTask || edges !== this.#edges?.angle) &&
        (this.#edgesTask ??= this.#runTask(() => this.#findEdges()).finally(
          () => (this.#edgesTask = undefined),
        )),
    ]);
  }

  /** Resolves when the caps that `getLayers` last asked for are built. */
  async waitForCaps(): Promise<void> {
    await this.#capsRequest?.task;
  }

  applyToTransform(transform: SceneTransform): SceneTransform {
    const { explode } = this.#attributes;
    return explode && this.#hasBoxes
      ? this.#explodeTransform(this.#model, transform, explode)
      : transform;
  }

  applyToStyles(styles: PartStyles, { explosion }: SceneTransform): PartStyles {
    return explosion ? this.#explodeStyles(this.#model, styles, explosion.factor) : styles;
  }

  getLayers(
    model: Model,
    styles: PartStyles,
    transform: SceneTransform,
  ): Pick<Scene, 'section' | 'caps' | 'edges'> {
    const { section: text, edges: angle } = this.#attributes;
    const section = text ? this.#computeSection(text, model.mesh, transform) : undefined;
    const edgeMesh = angle === null ? undefined : this.#edges?.mesh;
    return {
      section,
      caps:
        section &&
        this.#solids &&
        this.#requestCaps(model, getDrawList(model, model.mesh, styles), transform, section).caps,
      edges: edgeMesh && { mesh: edgeMesh, draws: getDrawList(model, edgeMesh, styles) },
    };
  }

  async #runTask(task: () => Promise<void>): Promise<void> {
    try {
      await task();
      this.#onChange();
    } catch (error) {
      if (!this.#signal.aborted)
        console.error(`<lit-model>: mesh analysis failed. ${getErrorMessage(error)}`);
    }
  }

  async #copyTopologyInput(): Promise<[input: TopologyInput, transfer: Transferable[]]> {
    const { attributes, indices: allIndices, triangleCount, submeshes } = this.#model.mesh;
    const positions = await copyTimeSliced(attributes.position);
    const indices = await copyTimeSliced(allIndices.subarray(0, triangleCount * 3));
    const submeshEnds = submeshes
      .filter(({ primitive }) => primitive === TRIANGLES)
      .map(({ start, count }) => start + count);
    return [{ positions, indices, submeshEnds }, [positions.buffer, indices.buffer]];
  }

  async #findSolids(): Promise<void> {
    const [input, transfer] = await this.#copyTopologyInput();
    const solids = this.#runtime.workers.run(this.#signal, (callWorker) =>
      callWorker('findSolids', [input], transfer),
    );
    this.#solids = await Promise.all([getBvh(this.#model.mesh), solids]);
  }

  /** Repeats until the result is for the current angle. */
  async #findEdges(): Promise<void> {
    const { mesh } = this.#model;
    for (let angle; (angle = this.#attributes.edges) !== null && angle !== this.#edges?.angle;) {
      const edges = (this.#edges = { ...this.#edges, angle });
      const [input, transfer] = await this.#copyTopologyInput();
      const { indices, indexCounts } = await this.#runtime.workers.run(this.#signal, (callWorker) =>
        callWorker('findFeatureEdges', [input, edges.angle * RADIANS_PER_DEGREE], transfer),
      );
      const vertices = await gatherVertices(
        {
          ...mesh,
          attributes: { position: mesh.attributes.position, normal: mesh.attributes.normal },
        },
        indices,
      );
      await runTimeSliced(indices.length, (start, end) => {
        for (let index = start; index < end; index++) indices[index] = index;
      });
      let end = 0;
      const submeshes = indexCounts.map(
        (count, i) =>
          ({
            ...mesh.submeshes[i],
            primitive: LINES,
            hasUvs: false,
            start: (end += count) - count,
            count,
          }) as const,
      );
      edges.mesh = {
        ...mesh,
        ...vertices,
        indices,
        submeshes,
        triangleCount: 0,
        lineCount: end / 2,
        pointCount: 0,
      };
    }
  }
}
