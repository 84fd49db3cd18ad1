import { isFailure, type FileFailure, type ResolveFile } from '../io/file-source.ts';
import { IMAGE_PATH } from '../io/paths.ts';
import { createTooLargeError, ModelError } from '../model/errors.ts';
import { MAX_TEXTURE_COUNT } from '../model/limits.ts';
import type { ImageSource } from '../model/texture.ts';
import type { ModelWarning } from '../model/warnings.ts';
import { getOrCreate } from '../util/cache.ts';
import { Semaphore } from '../util/semaphore.ts';
import type { MaterialInput } from './format.ts';

/** An inspection holds the whole file in memory. */
const MAX_CONCURRENT_INSPECTIONS = 4;

/**
 * Returns the warning for a reference that failed, or throws if its archive is damaged.
 *
 * @param label The subject of the message.
 * @param advice What to do about a missing file.
 */
export function describeFailure(
  label: string,
  path: string,
  { problem, type }: FileFailure,
  advice: string,
): string {
  const message = `${label} ${problem}`.toWellFormed();
  if (type === 'corrupt') throw new ModelError('not-obj', message);
  if (type !== 'missing') return message;
  return `${message} ${path.isWellFormed() ? advice : 'Its name is not UTF-8. Save the file that names it as UTF-8.'}`;
}

/** Scanners pack a mesh with its one texture, and do not name it. */
export function findSoleImage(localPaths: readonly string[]): string | undefined {
  const imagePaths = localPaths.filter((path) => IMAGE_PATH.test(path));
  return imagePaths.length === 1 ? imagePaths[0] : undefined;
}

/** Loads a model's images: one `ImageSource` per file, and one warning per path that fails. */
export class ImageLoader {
  readonly #resolveFile: ResolveFile;
  readonly #inspectImage: MaterialInput['inspectImage'];
  readonly #limiter = new Semaphore(MAX_CONCURRENT_INSPECTIONS);
  readonly #imagesByLocation = new Map<string, Promise<ImageSource | FileFailure>>();
  readonly #warningsByPath = new Map<string, ModelWarning>();

  /** @param paths Every path that `load` will be given. Throws if there are too many. */
  constructor({ fileName, resolveFile, inspectImage }: MaterialInput, paths: readonly string[]) {
    if (new Set(paths).size > MAX_TEXTURE_COUNT)
      throw createTooLargeError(fileName, 'over 10,000 textures');
    this.#resolveFile = resolveFile;
    this.#inspectImage = inspectImage;
  }

  get warnings(): ModelWarning[] {
    return [...this.#warningsByPath.values()];
  }

  /**
   * @param base The `location` of the file that names `path`.
   * @param sourceLocation Where that file names it, such as "car.mtl, line 3".
   * @param embedded The image itself, if the model contains it. `path` then only identifies it.
   */
  async load(
    path: string,
    base: string | undefined,
    sourceLocation: string,
    embedded?: Blob,
  ): Promise<ImageSource | undefined> {
    const label = `${sourceLocation}: the texture "${path}"`.toWellFormed();
    const result = await this.#findImage(path, base, label, embedded);
    if (!isFailure(result)) return result;
    const advice = `Put it beside the ${base ? "MTL file, on the model's site" : 'model'}.`;
    const message = describeFailure(label, path, result, advice);
    getOrCreate(this.#warningsByPath, path, () => ({ code: 'missing-texture', message }));
    return undefined;
  }

  async #findImage(path: string, base: string | undefined, label: string, embedded?: Blob) {
    if (/<(udim|uvtile)>/i.test(path)) {
      const problem =
        'is a set of UDIM tiles, which is not supported. Export one material per tile.';
      return { problem, type: 'unavailable' } satisfies FileFailure;
    }
    const file = embedded
      ? { location: path, blob: embedded }
      : await this.#resolveFile(path, base);
    if (isFailure(file)) return file;
    return getOrCreate(this.#imagesByLocation, file.location, async () => {
      const image = await this.#limiter.run(() => this.#inspectImage(file.blob));
      return isFailure(image) ? image : { ...image, label };
    });
  }
}
