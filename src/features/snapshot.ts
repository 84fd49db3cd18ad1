import type { ViewportSize } from '../scene/scene.ts';

export interface SnapshotOptions {
  /** A MIME type. The default is `image/png`. */
  type?: string;
  /** From 0 to 1, for JPEG and WebP. */
  quality?: number;
  /** In pixels. If one is omitted, the element's aspect ratio applies; if both are, its size. */
  width?: number;
  height?: number;
}

const MAX_SIZE = 16384;
/** For an element that has no box. */
const DEFAULT_SIZE: ViewportSize = { width: 800, height: 600, pixelRatio: 1 };

/** @param render Renders the current view at `size` to `canvas`. */
export async function createSnapshot(
  options: SnapshotOptions,
  viewportSize: ViewportSize,
  render: (size: ViewportSize, canvas: HTMLCanvasElement) => Promise<void>,
): Promise<Blob> {
  const size = computeSnapshotSize(options, viewportSize);
  const canvas = document.createElement('canvas');
  await render(size, canvas);
  if (options.type === 'image/jpeg') {
    // JPEG has no alpha, so transparent pixels would be encoded as black.
    const context = canvas.getContext('2d')!;
    context.globalCompositeOperation = 'destination-over';
    context.fillStyle = '#fff';
    context.fillRect(0, 0, size.width, size.height);
  }
  const blob = await new Promise<Blob | null>((resolve) =>
    canvas.toBlob(resolve, options.type, options.quality),
  );
  if (!blob || canvas.width !== size.width)
    throw new Error(`toBlob could not render ${size.width} × ${size.height} pixels.`);
  return blob;
}

function computeSnapshotSize(options: SnapshotOptions, viewportSize: ViewportSize): ViewportSize {
  const base = viewportSize.width && viewportSize.height ? viewportSize : DEFAULT_SIZE;
  const scale =
    options.width === undefined
      ? (options.height ?? base.height) / base.height
      : options.width / base.width;
  const width = Math.round(options.width ?? Math.max(base.width * scale, 1));
  const height = Math.round(options.height ?? Math.max(base.height * scale, 1));
  if (![width, height].every((side) => side >= 1 && side <= MAX_SIZE))
    throw new RangeError(
      `toBlob: width and height must be from 1 to ${MAX_SIZE}, not ${width} × ${height}.`,
    );
  return { width, height, pixelRatio: Math.max((base.pixelRatio * height) / base.height, 1) };
}
