// The worker's side of loading: it connects a format to the page's ports.
import { readWithDetectedFormat } from '../../formats/format-detection.ts';
import type { GeometryResult, MaterialInput, MaterialResult } from '../../formats/format.ts';
import { matchesPath } from '../../formats/model-selection.ts';
import { FORMATS } from '../../formats/registry.ts';
import type { ResolveFile } from '../../io/file-source.ts';
import { inspectImage } from '../../io/images/image-decoder.ts';
import { listBuffers, type Mesh } from '../../model/mesh.ts';
import { receiveChunks } from '../chunk-channel.ts';
import type { PageApi } from '../page-api.ts';
import { createRemoteCall, TransferResult } from '../rpc.ts';
import { createDecoderImporter, type DecoderUrls } from './import-decoder.ts';

export interface DetectedGeometry extends GeometryResult<unknown> {
  formatName: string;
}

/** A preview is built only after this much waiting for the network, so it never slows a load. */
const IDLE_MS_PER_PREVIEW = 400;

function createResolver(pagePort: MessagePort): ResolveFile {
  const callPage = createRemoteCall<PageApi>(pagePort);
  return (...args) => callPage('resolveFile', args);
}

/** Fetches the decoder that `fileName` suggests. A failure is reported when the file is read. */
export function preloadDecoder(fileName: string, decoderUrls: DecoderUrls): void {
  const name = FORMATS.find((format) => matchesPath(format, fileName))?.decoder;
  if (name) createDecoderImporter(decoderUrls)(name).catch(() => {});
}

export function readGeometry(
  { fileName, size, decoderUrls }: { fileName: string; size: number; decoderUrls: DecoderUrls },
  chunkPort: MessagePort,
  pagePort: MessagePort,
): Promise<TransferResult<DetectedGeometry>> {
  const resolveFile = createResolver(pagePort);
  let idleMs = 0;
  const offerPreview = (buildPreview: () => Mesh | undefined): void => {
    const mesh = idleMs > IDLE_MS_PER_PREVIEW && buildPreview();
    if (!mesh) return;
    idleMs = 0;
    void createRemoteCall<PageApi>(pagePort)('showPreview', [mesh]);
  };
  const source = receiveChunks(chunkPort, (durationMs) => (idleMs += durationMs));
  return readWithDetectedFormat(fileName, source, FORMATS, async (format, chunks, header) => {
    const importDecoder = createDecoderImporter(decoderUrls);
    const result = await format.readGeometry({
      fileName,
      size,
      header,
      chunks,
      resolveFile,
      importDecoder,
      offerPreview,
    });
    const transfer = listBuffers(result.geometry.mesh);
    return new TransferResult({ ...result, formatName: format.name }, transfer);
  });
}

export function readMaterials(
  { formatName, materialData }: Pick<DetectedGeometry, 'formatName' | 'materialData'>,
  input: Omit<MaterialInput, 'resolveFile' | 'inspectImage'>,
  decoderUrls: DecoderUrls,
  pagePort: MessagePort,
): Promise<MaterialResult> {
  const format = FORMATS.find(({ name }) => name === formatName)!;
  return format.readMaterials(materialData, {
    ...input,
    resolveFile: createResolver(pagePort),
    inspectImage: (blob) => inspectImage(blob, createDecoderImporter(decoderUrls)),
  });
}
