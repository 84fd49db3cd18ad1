import type { DecoderUrls } from './worker/import-decoder.ts';

/** The URLs are literals, because that is how bundlers detect the files to copy. */
const BUNDLED_URLS = {
  draco: () => new URL('./lit-model-draco.js', import.meta.url),
  export: () => new URL('./lit-model-export.js', import.meta.url),
  exr: () => new URL('./lit-model-exr.js', import.meta.url),
  gltf: () => new URL('./lit-model-gltf.js', import.meta.url),
  meshopt: () => new URL('./lit-model-meshopt.js', import.meta.url),
  panorama: () => new URL('./lit-model-panorama.js', import.meta.url),
  simplify: () => new URL('./lit-model-simplify.js', import.meta.url),
  tga: () => new URL('./lit-model-tga.js', import.meta.url),
  tiff: () => new URL('./lit-model-tiff.js', import.meta.url),
  worker: () => new URL('./lit-model-worker.js', import.meta.url),
  zip: () => new URL('./lit-model-zip.js', import.meta.url),
};

export type AssetName = keyof typeof BUNDLED_URLS;

/** Locates the scripts that are fetched on demand. */
export class AssetLocator {
  /** The directory that has them, relative to the document. `null` means beside this script. */
  baseUrl: string | null = null;

  getDecoderUrls(): DecoderUrls {
    const names = Object.keys(BUNDLED_URLS) as AssetName[];
    return Object.fromEntries(names.map((name) => [name, this.getUrl(name)]));
  }

  getUrl(name: AssetName): string {
    const fileName = `lit-model-${name}.js`;
    try {
      if (!this.baseUrl) return BUNDLED_URLS[name]().href;
      const directory = new URL(this.baseUrl, document.baseURI);
      return new URL(directory.pathname.replace(/\/?$/, `/${fileName}`), directory).href;
    } catch {
      // Without a usable base URL, the import fails with an error that names the file.
      return fileName;
    }
  }
}
