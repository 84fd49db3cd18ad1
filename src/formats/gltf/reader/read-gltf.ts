// The entry point of lit-model-gltf.js.
import { GLB_BUFFER, Logger, WebIO, type GLTF, type JSONDocument } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import {
  createMalformedError,
  createUnreadableError,
  getErrorMessage,
  isModelError,
} from '../../../model/errors.ts';
import { ParseWarnings } from '../../../model/warnings.ts';
import type { GeometryInput, GeometryResult } from '../../format.ts';
import type { GltfMaterialData } from '../gltf-types.ts';
import { assembleMesh } from './assemble-mesh.ts';
import { readContainer } from './container.ts';
import { readMaterials } from './read-materials.ts';
import { readScene } from './read-scene.ts';
import { detachImages, loadBuffers, renameMeshoptExtension } from './resources.ts';
import { validateData, validateStructure } from './validate.ts';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMeshQuantization,
  KHRTextureTransform,
];

export default async function readGltf(
  input: GeometryInput,
): Promise<GeometryResult<GltfMaterialData>> {
  const { fileName } = input;
  const { json, readBinaryChunk } = await readContainer(input);
  const rejectAsMalformed = (error: unknown): never => {
    throw isModelError(error)
      ? error
      : createMalformedError(fileName, getErrorMessage(error).replace(/\.$/, ''));
  };
  // The decoders and the external buffers download concurrently with the rest of the file.
  const [dependencies, buffers, binaryChunk] = await Promise.all([
    prepareDocument(json, input).catch(rejectAsMalformed),
    loadBuffers(json, input).catch(rejectAsMalformed),
    readBinaryChunk(),
  ]);
  const resources = { ...buffers, ...(binaryChunk && { [GLB_BUFFER]: binaryChunk }) };
  return convertDocument({ json, resources }, dependencies, fileName).catch(rejectAsMalformed);
}

/** Checks `json`, and returns the decoders that it needs. */
async function prepareDocument(json: GLTF.IGLTF, { fileName, importDecoder }: GeometryInput) {
  renameMeshoptExtension(json);
  // Blender marks its lights as required, though the element has its own.
  json.extensionsRequired = json.extensionsRequired?.filter(
    (name) => name !== 'KHR_lights_punctual',
  );
  const unsupported = json.extensionsRequired?.find(
    (name) => !EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name),
  );
  if (unsupported) {
    const content = `a glTF file that requires the extension ${unsupported.slice(0, 60)}`;
    throw createUnreadableError(fileName, content, 'Export it without that extension.');
  }
  validateStructure(json);
  const importIfUsed = async (extension: string, name: string) =>
    json.extensionsUsed?.includes(extension) ? importDecoder(name) : undefined;
  const [meshopt, draco] = await Promise.all([
    importIfUsed(EXTMeshoptCompression.EXTENSION_NAME, 'meshopt'),
    importIfUsed(KHRDracoMeshCompression.EXTENSION_NAME, 'draco'),
  ]);
  return { 'meshopt.decoder': meshopt, 'draco3d.decoder': draco };
}

async function convertDocument(
  jsonDocument: JSONDocument,
  dependencies: Record<string, unknown>,
  fileName: string,
): Promise<GeometryResult<GltfMaterialData>> {
  const { json } = jsonDocument;
  const warnings = new ParseWarnings(fileName);
  if (json.animations?.length)
    warnings.add('unsupported', 0, 'its animation is not played. The rest pose is shown.');
  json.animations = [];
  validateData(jsonDocument, fileName);
  const images = detachImages(jsonDocument);
  const document = await new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies(dependencies)
    .readJSON(jsonDocument);
  const { placements, ...hierarchy } = readScene(document, json, fileName);
  const { materials, getMaterialIndex } = readMaterials(document, placements);
  const mesh = assembleMesh(placements, getMaterialIndex, warnings);
  return {
    geometry: { ...hierarchy, mesh, up: 'y' },
    materialData: { materials, images },
    warnings: warnings.toArray(),
  };
}
