// The entry point of lit-model-export.js.
import { Document, Logger, WebIO, type Node } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { quat, vec3 } from 'gl-matrix';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { UP_ROTATIONS, type Model } from '../../../model/model.ts';
import { getOrCreate } from '../../../util/cache.ts';
import { EXTRAS_KEY, EXTRAS_VERSION, type NodeExtras } from '../conventions.ts';
import type { DecodeImage, ExportOptions } from '../gltf-types.ts';
import { limitTriangles } from './limit-triangles.ts';
import { isDenseMesh, selectPositionGrid, type PositionGrid } from './position-grid.ts';
import { ImageWriter } from './write-images.ts';
import { MaterialWriter } from './write-materials.ts';
import { PrimitiveWriter } from './write-primitives.ts';

/** @param model Its materials state `alphaMode` and `isNormalMap`, rather than leave them to the texels. */
export default async function writeGlb(
  model: Model,
  { maxTriangles = Infinity, maxTextureSize = Infinity }: ExportOptions,
  decodeImage: DecodeImage,
): Promise<Blob> {
  await MeshoptEncoder.ready;
  const mesh = await limitTriangles(model.mesh, maxTriangles);
  const grid = await selectPositionGrid(mesh);
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  document.createBuffer();
  document.createExtension(KHRMeshQuantization).setRequired(true);
  const { FILTER, QUANTIZE } = EXTMeshoptCompression.EncoderMethod;
  document
    .createExtension(EXTMeshoptCompression)
    .setRequired(true)
    .setEncoderOptions({ method: isDenseMesh(mesh) ? FILTER : QUANTIZE });

  const root = createRootNode(document, grid, model);
  document.getRoot().setDefaultScene(document.createScene().addChild(root));
  const getNode = createNodeTree(document, model, root);
  const primitives = new PrimitiveWriter(document, mesh, grid);
  const materials = new MaterialWriter(
    document,
    new ImageWriter(document, maxTextureSize, decodeImage),
    !!mesh.attributes.uv1,
  );
  // Writing in this order keeps the order of the materials.
  for (const submesh of mesh.submeshes.toSorted((a, b) => a.material - b.material)) {
    const material = model.materials[submesh.material];
    const node = getNode(submesh.node);
    if (!submesh.count) {
      // Its group and its material stay, as the part names of others can depend on them.
      await materials.write(material, { ...submesh, hasUvs: false }, false);
      continue;
    }
    const primitive = primitives.write(submesh, material);
    primitive.setMaterial(
      await materials.write(material, submesh, !!primitive.getAttribute('COLOR_0')),
    );
    node.setMesh((node.getMesh() ?? document.createMesh()).addPrimitive(primitive));
  }

  const extensions = document.getRoot().listExtensionsUsed();
  const io = new WebIO()
    .registerExtensions(
      extensions.map(({ constructor }) => constructor as typeof KHRMeshQuantization),
    )
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  return new Blob([await io.writeBinary(document)], { type: 'model/gltf-binary' });
}

/** Its transform converts grid coordinates to the file's, and rotates `up` to +y. */
function createRootNode(
  document: Document,
  { corner, step }: PositionGrid,
  { up, unit }: Model,
): Node {
  const rotation = UP_ROTATIONS[up].flat();
  const extras: NodeExtras = { version: EXTRAS_VERSION, isUnitless: !unit };
  return document
    .createNode()
    .setRotation(quat.fromMat3([0, 0, 0, 1], rotation) as [number, number, number, number])
    .setTranslation(vec3.transformMat3([0, 0, 0], corner, rotation) as typeof corner)
    .setScale([step, step, step])
    .setExtras({ [EXTRAS_KEY]: extras });
}

/** Returns a function that gives the glTF node of a model's node, inside those of its groups. */
function createNodeTree(
  document: Document,
  { nodes, groups }: Model,
  root: Node,
): (node: number) => Node {
  const nodesByPath = new Map<string, Node>();
  return (node) =>
    nodes[node].groups.reduce((parent, group, depth, path) => {
      const createNode = (): Node => {
        const extras: NodeExtras = { group, aliases: groups[group].aliases };
        const child = document.createNode(groups[group].name).setExtras({ [EXTRAS_KEY]: extras });
        parent.addChild(child);
        return child;
      };
      return getOrCreate(nodesByPath, path.slice(0, depth + 1).join(), createNode);
    }, root);
}
