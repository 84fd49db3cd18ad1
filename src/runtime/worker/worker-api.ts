import type decodePanorama from '../../decoders/panorama.ts';
import type simplifyIndices from '../../decoders/simplify.ts';
import type extractZip from '../../decoders/zip.ts';
import { selectModelFile, selectModelPaths } from '../../formats/model-selection.ts';
import type { ExportOptions, WriteGlb } from '../../formats/registry.ts';
import { findFeatureEdges, findSolids, type TopologyInput } from '../../geometry/topology.ts';
import { decodeImage, describeImageError, inspectImage } from '../../io/images/image-decoder.ts';
import { isModelError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import type { ColorSpace, EncodedImage, ImageSize } from '../../model/texture.ts';
import { TransferResult } from '../rpc.ts';
import { createDecoderImporter, importDecoder, type DecoderUrls } from './import-decoder.ts';
import { preloadDecoder, readGeometry, readMaterials } from './read-model.ts';

/** What the page can call in a worker. A `decoderUrl` is imported only if it is needed. */
export const WORKER_API = {
  preloadDecoder,
  readGeometry,
  readMaterials,
  selectModelFile,

  async extractZip(decoderUrl: string, fileName: string, zip: Blob) {
    return (await importDecoder<typeof extractZip>(decoderUrl))(fileName, zip, selectModelPaths);
  },

  async decodePanorama(decoderUrl: string, blob: Blob) {
    try {
      const result = await (await importDecoder<typeof decodePanorama>(decoderUrl))(blob);
      return 'problem' in result ? result : new TransferResult(result, [result.texels.buffer]);
    } catch (error) {
      return {
        problem: isModelError(error)
          ? describeImageError(error)
          : 'could not be decoded. Save it as HDR, EXR, PNG or JPEG.',
      };
    }
  },

  inspectImage: (decoderUrls: DecoderUrls, blob: Blob) =>
    inspectImage(blob, createDecoderImporter(decoderUrls)),

  async decodeImage(
    decoderUrls: DecoderUrls,
    image: EncodedImage,
    size: ImageSize,
    colorSpace: ColorSpace,
  ) {
    let bitmap: ImageBitmap;
    try {
      bitmap = await decodeImage(image, size, colorSpace, createDecoderImporter(decoderUrls));
    } catch (error) {
      return { problem: describeImageError(error) };
    }
    // WebKit uploads a transferred bitmap as black, so it gets a clone. Chrome reports WebKit/537.
    if (!/WebKit\/6/.test(navigator.userAgent)) return new TransferResult(bitmap, [bitmap]);
    setTimeout(() => bitmap.close());
    return bitmap;
  },

  async exportGlb(decoderUrls: DecoderUrls, model: Model, options: ExportOptions) {
    const importByName = createDecoderImporter(decoderUrls);
    const writeGlb = await importByName<WriteGlb>('export');
    return writeGlb(model, options, ({ image, colorSpace }, size) =>
      decodeImage(image, size, colorSpace, importByName),
    );
  },

  async findSolids(input: TopologyInput) {
    const solids = await findSolids(input);
    return new TransferResult(solids, [solids.remap.buffer, solids.solidIds.buffer]);
  },

  async findFeatureEdges(input: TopologyInput, minAngle: number) {
    const edges = await findFeatureEdges(input, minAngle);
    return new TransferResult(edges, [edges.indices.buffer]);
  },

  async simplifyIndices(decoderUrl: string, args: Parameters<typeof simplifyIndices>) {
    const result = await (await importDecoder<typeof simplifyIndices>(decoderUrl))(...args);
    return new TransferResult(result, [result.indices.buffer, result.sourceVertices.buffer]);
  },
};

export type WorkerApi = typeof WORKER_API;
